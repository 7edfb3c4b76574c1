import { ascending } from './numbers';

/** Interpolates between neighbours, as NumPy does. */
export function percentileOf(values: number[], share: number): number {
  const sorted = ascending(values);
  const place = share * (sorted.length - 1);
  const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return low + (high - low) * (place % 1);
}

export const CENTRES = {
  mean: (values: number[]): number =>
    values.reduce((sum, value) => sum + value) / values.length,
  median: (values: number[]): number => percentileOf(values, 0.5),
};
