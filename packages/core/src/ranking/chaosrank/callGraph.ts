import { EdgeTable } from '../../topology/EdgeTable';
import { ModelInput } from '../Model';
import { median } from '../../math/numbers';

export interface CallGraph {
  ids: string[];
  /** From caller to callee and from producer to consumer, as indexes into `ids`. */
  links: { from: number; to: number; weight: number }[];
}

/**
 * The graph that ChaosRank scores. It knows no catalog, so a declared edge is weighted as it weights
 * an async one: by the median of the traced edges.
 */
export function callGraph({ map, settings }: ModelInput): CallGraph {
  const indexes = new Map<string, number>();
  const indexOf = (id: string): number =>
    indexes.get(id) ?? indexes.set(id, indexes.size).size - 1;
  const links = new EdgeTable<CallGraph['links'][number]>();
  const link = (from: string, to: string, weight: number): void => {
    links.ensure(from, to, () => ({
      from: indexOf(from),
      to: indexOf(to),
      weight,
    }));
  };

  const traced = map.directCalls.filter(
    ({ count }) => count >= settings.minCallFrequency,
  );
  for (const { parent, child, count } of traced) link(parent, child, count);
  const usual = Math.max(
    1,
    Math.floor(median(traced.map(({ count }) => count)) ?? 1),
  );
  for (const { from, to, declared, async } of map.topology.edges) {
    if (declared && async) link(to, from, usual * settings.asyncWeight);
    else if (declared) link(from, to, usual);
  }
  for (const { from, to } of map.documented)
    link(to, from, usual * settings.asyncWeight);
  return {
    ids: [...indexes.keys()],
    links: [...links.values()],
  };
}
