import { sum } from '../../math/numbers';

type Pair = readonly [number, number];

function tiedPairs(keys: (number | string)[]): number {
  const counts = new Map<number | string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return sum([...counts.values()].map(count => (count * (count - 1)) / 2));
}

/** The pairs of values that are out of order, counted with a Fenwick tree. */
function inversions(values: number[]): number {
  const descending = Float64Array.from(new Set(values)).sort().reverse();
  const places = new Map([...descending].map((value, at) => [value, at + 1]));
  const seen = new Uint32Array(places.size + 1);
  let count = 0;
  for (const value of values) {
    const place = places.get(value)!;
    for (let at = place - 1; at > 0; at -= at & -at) count += seen[at];
    for (let at = place; at < seen.length; at += at & -at) seen[at]++;
  }
  return count;
}

/** Kendall's τ-b in n log n time. NaN where either side is constant. */
export function kendallTau(pairs: Pair[]): number {
  const all = (pairs.length * (pairs.length - 1)) / 2;
  const tiedLeft = tiedPairs(pairs.map(([left]) => left));
  const tiedRight = tiedPairs(pairs.map(([, right]) => right));
  const untied = all - tiedLeft - tiedRight + tiedPairs(pairs.map(String));
  const discordant = inversions(
    [...pairs]
      .sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([, right]) => right),
  );
  return (
    (untied - 2 * discordant) / Math.sqrt((all - tiedLeft) * (all - tiedRight))
  );
}
