import {
  DrillEvidence,
  EdgeTest,
  ObservedTopology,
} from '@faultline/plugin-chaos-common';
import { CatalogEntity } from '../topology/CatalogEntity';

export const NOW = new Date('2026-03-05T00:00:00Z');

export function daysAgo(days: number): string {
  return new Date(NOW.getTime() - days * 86_400_000).toISOString();
}

export function entity(
  kind: string,
  name: string,
  spec: CatalogEntity['spec'] = {},
  metadata: Partial<CatalogEntity['metadata']> = {},
): CatalogEntity {
  return { kind, metadata: { name, ...metadata }, spec };
}

/** Edges are written `from > to calls`, or with `~` for an async one. */
export function traces(
  rootCalls: Record<string, number>,
  ...edges: string[]
): ObservedTopology {
  return {
    services: Object.entries(rootCalls).map(([name, count]) => ({
      name,
      rootCalls: count,
    })),
    edges: edges.map(edge => {
      const [from, arrow, to, calls = '100'] = edge.split(' ');
      return { from, to, calls: Number(calls), async: arrow === '~' };
    }),
    routes: [],
    warnings: [],
  };
}

export function edgeTest(edge: string, held: boolean): EdgeTest {
  const [dependent, dependency] = edge.split(' > ');
  return {
    dependent,
    dependency,
    held,
    requests: 100,
    failedShare: held ? 0 : 1,
    p99Ms: 20,
    message: edge,
  };
}

/** A partition of every replica for `from > to`, a pod kill for a service alone. */
export function drill(
  target: string,
  hypothesisHeld: boolean,
  rest: Partial<DrillEvidence> = {},
): DrillEvidence {
  const [service, dependency] = target.split(' > ');
  return {
    drillId: target,
    service,
    dependency,
    environment: 'test',
    faultType: dependency ? 'partition' : 'pod-kill',
    allReplicas: true,
    hypothesisHeld,
    at: daysAgo(1),
    edges: dependency ? [edgeTest(target, hypothesisHeld)] : [],
    ...rest,
  };
}
