/** Cumulative counts by upper bound in milliseconds. The last bound is `Infinity`. */
export type Buckets = Map<number, number>;

type Curve = { bound: number; count: number }[];

function toCurve(buckets: Buckets): Curve {
  let count = 0;
  return [...buckets]
    .sort(([a], [b]) => a - b)
    .map(([bound, value]) => {
      // Rates of neighbouring buckets can disagree by a rounding error or a torn scrape.
      count = Math.max(count, value);
      return { bound, count };
    });
}

function countUpTo(curve: Curve, limit: number): number {
  let below = { bound: 0, count: 0 };
  for (const point of curve) {
    if (point.bound > limit) {
      const share = (limit - below.bound) / (point.bound - below.bound);
      return below.count + share * (point.count - below.count);
    }
    below = point;
  }
  return below.count;
}

/**
 * A quantile of several histograms together, whose bounds may differ. Null without observations, and
 * beyond the last finite bound, where that bound would understate it.
 */
export function quantile(histograms: Buckets[], share: number): number | null {
  if (!histograms.every(buckets => buckets.has(Infinity))) return null;
  const curves = histograms.map(toCurve);
  const total = curves.reduce((sum, curve) => sum + curve.at(-1)!.count, 0);
  if (!(total > 0 && Number.isFinite(total))) return null;
  const bounds = new Set(histograms.flatMap(buckets => [...buckets.keys()]));
  bounds.delete(Infinity);
  const rank = total * share;
  let below = { bound: 0, count: 0 };
  for (const bound of [...bounds].sort((a, b) => a - b)) {
    const count = curves.reduce(
      (sum, curve) => sum + countUpTo(curve, bound),
      0,
    );
    if (count >= rank) {
      const within = (rank - below.count) / (count - below.count);
      return below.bound + within * (bound - below.bound);
    }
    below = { bound, count };
  }
  return null;
}
