import { ObservedTopology } from '@faultline/plugin-chaos-common';

/** Jaeger's or Zipkin's count of the parent and child spans of two services, over the whole period. */
export interface Dependency {
  parent: string;
  child: string;
  callCount: number;
}

/**
 * Completes a sample with the store's own counts. What only the sample shows (databases, links, root
 * calls) is scaled by the same factor as the rest, so that all counts stay comparable.
 */
export function withDependencies(
  sample: ObservedTopology,
  dependencies: Dependency[],
): ObservedTopology {
  // The store knows a service only by its name.
  const names = new Map(
    sample.services.map(({ name, identity }) => [name, identity?.name ?? name]),
  );
  const pair = (parent: string, child: string): string =>
    `${names.get(parent) ?? parent}\n${names.get(child) ?? child}`;
  const pairOf = ({ from, to, async }: ObservedTopology['edges'][0]): string =>
    async ? pair(to, from) : pair(from, to);
  const sampled = new Map<string, number>();
  for (const edge of sample.edges)
    sampled.set(pairOf(edge), (sampled.get(pairOf(edge)) ?? 0) + edge.calls);

  const factors = new Map<string, number>();
  let [sampledCalls, countedCalls] = [0, 0];
  const missed: ObservedTopology['edges'] = [];
  for (const { parent, child, callCount } of dependencies) {
    const calls = sampled.get(pair(parent, child));
    if (calls) {
      factors.set(pair(parent, child), Math.max(1, callCount / calls));
      sampledCalls += calls;
      countedCalls += Math.max(calls, callCount);
    } else if (parent !== child) {
      const counts = { calls: callCount, directCalls: callCount };
      missed.push({ from: parent, to: child, async: false, ...counts });
    }
  }
  const usualFactor = countedCalls / sampledCalls || 1;
  const scaled = (count: number, factor = usualFactor): number =>
    Math.round(count * factor);

  const unsampled = new Set(missed.flatMap(({ from, to }) => [from, to]));
  for (const { name } of sample.services) unsampled.delete(name);
  return {
    ...sample,
    services: [
      ...sample.services.map(service => ({
        ...service,
        rootCalls: scaled(service.rootCalls),
      })),
      ...[...unsampled].map(name => ({ name, rootCalls: 0 })),
    ],
    edges: [
      ...sample.edges.map(edge => ({
        ...edge,
        calls: scaled(edge.calls, factors.get(pairOf(edge))),
        directCalls: scaled(edge.directCalls ?? 0, factors.get(pairOf(edge))),
      })),
      ...missed,
    ],
    routes: sample.routes.map(route => ({
      ...route,
      count: scaled(route.count),
    })),
  };
}
