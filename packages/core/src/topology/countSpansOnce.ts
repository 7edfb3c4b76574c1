import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { percent } from '../text/wording';

type Spans = NonNullable<ObservedTopology['spans']>;

/** The share of a source's spans that larger ones have too. It is exact for a copy, and otherwise sampled. */
function repeatedShare({ hashes }: Spans, larger: Spans[]): number {
  const known = new Set(larger.flatMap(each => each.hashes));
  const shares = larger.map(({ below }) => {
    const sample = hashes.filter(hash => hash < below);
    return sample.filter(hash => known.has(hash)).length / (sample.length || 1);
  });
  return Math.max(0, ...shares);
}

/** The sources, less the calls of the spans that a larger one has too. Each one's warnings tell only of that. */
export function countSpansOnce(
  sources: ObservedTopology[],
): ObservedTopology[] {
  const fresh = sources.map(source => ({
    ...source,
    warnings: [] as string[],
  }));
  const sampled = fresh
    .filter(source => source.spans)
    .sort((a, b) => b.spans!.count - a.spans!.count);
  if (sampled.length < 2) return fresh;

  const counted = new Map<string, number>();
  for (const [at, source] of sampled.entries()) {
    const larger = sampled.slice(0, at).map(each => each.spans!);
    const share = repeatedShare(source.spans!, larger);
    // What no other source has counted cannot be a repeat.
    const rest = (count: number, ...names: unknown[]): number => {
      const key = names.join('\n');
      const before = counted.get(key) ?? 0;
      const own = count - Math.min(before, Math.round(count * share));
      counted.set(key, before + own);
      return own;
    };
    source.services = source.services.map(each => ({
      ...each,
      rootCalls: rest(each.rootCalls, 'root', each.name),
    }));
    source.edges = source.edges
      .map(({ from, to, async, calls, directCalls = calls }) => ({
        ...{ from, to, async },
        calls: rest(calls, 'calls', from, to, async),
        directCalls: rest(directCalls, 'direct', from, to, async),
      }))
      .filter(edge => edge.calls > 0);
    source.routes = source.routes
      .map(each => ({
        ...each,
        count: rest(each.count, 'route', each.service, each.method, each.path),
      }))
      .filter(route => route.count > 0);
    if (share > 0)
      source.warnings.push(
        `${
          share === 1 ? 'All' : `Some (${percent(share)})`
        } of its spans are in another source too, and count once.`,
      );
  }
  return fresh;
}
