import { quantileSorted } from 'simple-statistics';

export function ascending(values: ArrayLike<number>): Float64Array {
  return Float64Array.from(values).sort();
}

/** Rounds down, and does not interpolate: the detector then misses fewer faults in the public recordings. */
export function quantileOf(sorted: ArrayLike<number>, share: number): number {
  return sorted[Math.floor(share * (sorted.length - 1))];
}

export function medianOf(values: ArrayLike<number>): number {
  return quantileOf(ascending(values), 0.5);
}

/** How many of these ascending values lie below a limit. */
export function countBelow(sorted: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function largest(values: Iterable<number>, least = 0): number {
  let result = least;
  for (const value of values) if (value > result) result = value;
  return result;
}

export function logSumExp(values: number[]): number {
  const top = largest(values, -Infinity);
  if (top === -Infinity) return top;
  return top + Math.log(values.reduce((all, v) => all + Math.exp(v - top), 0));
}

/** A count's term of the G statistic, which is twice the log likelihood ratio against what was expected. */
export function deviance(seen: number, expected: number): number {
  return seen && 2 * seen * Math.log(seen / expected);
}

/** The map's entry, made if it is not there yet. */
export function entryOf<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function roundScore(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** Interpolates between neighbours, as NumPy does. There must be a value. */
export function percentileOf(values: number[], share: number): number {
  return quantileSorted([...ascending(values)], share);
}

export function median(values: number[]): number | undefined {
  return values.length > 0 ? percentileOf(values, 0.5) : undefined;
}

/** The chance that at least one of these independent things happens. */
export function anyOf(chances: number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}
