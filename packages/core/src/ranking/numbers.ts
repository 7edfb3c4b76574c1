export function roundScore(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

export function sum(values: ArrayLike<number> & Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function largest(values: number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

export function median(values: number[]): number | undefined {
  if (values.length === 0) return undefined;
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The chance that at least one of these independent things happens. */
export function anyOf(chances: number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}
