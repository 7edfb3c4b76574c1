export function ascending(values: ArrayLike<number>): Float64Array {
  return Float64Array.from(values).sort();
}

/** The value at a share of the way through sorted values, without interpolation, rounding down. */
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

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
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
