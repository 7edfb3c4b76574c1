import { z } from 'zod';

/** One allowed number, or bounds with the value that generated experiments usually take. */
export const rangeSchema = z.union(
  [
    z.number(),
    z
      .strictObject({
        min: z.number().optional(),
        max: z.number().optional(),
        default: z.number().optional(),
      })
      .refine(
        ({ min = -Infinity, max = Infinity, default: usual = min }) =>
          min <= usual && usual <= max,
        'must have min ≤ default ≤ max',
      ),
  ],
  { error: 'must be a number, or { min, max, default }' },
);

export type Range = z.infer<typeof rangeSchema>;

export function boundsOf(range: Range): { min: number; max: number } {
  return typeof range === 'number'
    ? { min: range, max: range }
    : { min: range.min ?? -Infinity, max: range.max ?? Infinity };
}

export function isInRange(value: number, range: Range): boolean {
  const { min, max } = boundsOf(range);
  return value >= min && value <= max;
}

/** The range's default, or else the allowed value nearest to `preferred`. */
export function usualValue(range: Range, preferred: number): number {
  const { min, max } = boundsOf(range);
  return (
    (typeof range === 'object' ? range.default : undefined) ??
    Math.min(Math.max(preferred, min), max)
  );
}

export function describeRange(range: Range): string {
  const { min, max } = boundsOf(range);
  if (min === max) return `${min}`;
  if (min === -Infinity) return `at most ${max}`;
  return max === Infinity ? `at least ${min}` : `${min} to ${max}`;
}
