import { SampleTest } from '@faultline/plugin-chaos-common';
import { ascending } from './numbers';
import { normalTail } from './normalTail';

/** SciPy's rule: exact if either sample is this small and nothing is tied. */
const MAX_EXACT = 8;

/** The number of pairs in which x is the higher. A tie counts half. */
export function uStatistic(x: number[], y: number[]): number {
  const others = ascending(y);
  let [u, below, upTo] = [0, 0, 0];
  for (const value of ascending(x)) {
    while (others[below] < value) below++;
    while (others[upTo] <= value) upTo++;
    u += (below + upTo) / 2;
  }
  return u;
}

/** The chance of a U this low. The counts of U are the coefficients of a Gaussian binomial. */
function exactTail(u: number, m: number, n: number): number {
  const [small, large] = [Math.min(m, n), Math.max(m, n)];
  const counts = new Float64Array(u + 1);
  counts[0] = 1;
  let orders = 1;
  for (let size = 1; size <= small; size++) {
    for (let k = u; k >= large + size; k--)
      counts[k] -= counts[k - large - size];
    for (let k = size; k <= u; k++) counts[k] += counts[k - size];
    orders *= (large + size) / size;
  }
  return counts.reduce((sum, count) => sum + count) / orders;
}

/** The two-sided Mann-Whitney test, as `scipy.stats.mannwhitneyu(x, y)` makes it. Neither sample may be empty. */
export function mannWhitney(
  x: number[],
  y: number[],
): Pick<SampleTest, 'u' | 'p' | 'method'> {
  const [m, n] = [x.length, y.length];
  const u = uStatistic(x, y);
  const lower = Math.min(u, m * n - u);
  const ties = [...Map.groupBy([...x, ...y], value => value).values()].reduce(
    (sum, { length }) => sum + length ** 3 - length,
    0,
  );
  if (ties === 0 && Math.min(m, n) <= MAX_EXACT)
    return { u, method: 'exact', p: Math.min(1, 2 * exactTail(lower, m, n)) };

  const variance =
    ((m * n) / 12) * (m + n + 1 - ties / ((m + n) * (m + n - 1)));
  // Less a half, for continuity.
  const distance = (m * n) / 2 - lower - 0.5;
  return {
    u,
    method: 'asymptotic',
    p: distance > 0 ? 2 * normalTail(distance / Math.sqrt(variance)) : 1,
  };
}

export function bonferroni(p: number, tests: number): number {
  return Math.min(1, p * tests);
}
