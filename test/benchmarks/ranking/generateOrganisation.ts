import { Entity } from '@backstage/catalog-model';
import { Incident, ObservedTopology } from '@faultline/plugin-chaos-common';

const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
const TYPES = ['latency', 'error', 'timeout'];

export interface Organisation {
  entities: Entity[];
  observed: ObservedTopology;
  incidents: Incident[];
}

/**
 * Five edges and ten incidents a service. A few services are called by very many, and one edge in
 * ten points anywhere, which makes cycles. The catalog declares two edges in three.
 */
export function generateOrganisation(size: number, now: Date): Organisation {
  let state = 1;
  const random = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const below = (limit: number): number => Math.floor(random() * limit);
  const name = (index: number): string => `service-${index}`;

  const dependencies = Array.from({ length: size }, (_, from) => {
    const found = new Set<number>();
    while (found.size < 5) {
      const deeper = size - 1 - Math.floor(random() ** 2 * (size - from));
      const to = random() < 0.1 ? below(size) : deeper;
      if (to !== from) found.add(to);
    }
    return [...found];
  });

  return {
    entities: dependencies.map((callees, index) => ({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Component',
      metadata: { name: name(index), namespace: 'default' },
      spec: {
        type: 'service',
        owner: `team-${index % 300}`,
        system: `system-${index % 500}`,
        dependsOn: callees
          .filter(() => random() < 2 / 3)
          .map(to => `component:${name(to)}`),
      },
    })),
    observed: {
      services: dependencies.map((_, index) => ({
        name: name(index),
        rootCalls: index < size / 20 ? 1 + below(1000) : 0,
      })),
      edges: dependencies.flatMap((callees, from) =>
        callees.map(to => ({
          from: name(from),
          to: `${name(to)}-v2`,
          calls: 10 + below(500),
          async: random() < 0.1,
        })),
      ),
      routes: [],
      warnings: [],
    },
    incidents: Array.from({ length: size * 10 }, (_, index) => ({
      id: String(index),
      service: name(Math.floor(random() ** 2 * size)),
      at: new Date(now.getTime() - below(80 * 86_400) * 1000).toISOString(),
      type: TYPES[below(TYPES.length)],
      severity: SEVERITIES[below(SEVERITIES.length)],
      requestVolume: below(10_000),
    })),
  };
}
