import { z } from 'zod';

const UNITS = {
  ms: 1,
  s: 1000,
  sec: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};
const PART = '(\\d+(?:\\.\\d+)?) ?(ms|sec|s|min|m|h|d)';
const DURATION = new RegExp(`^(?:${PART} ?)+$`);

/** The milliseconds of a time such as 500ms, 1.5s or 1m30s. Undefined for other text, and for a number without a unit. */
export function parseDuration(text: string): number | undefined {
  const typed = text.trim().toLowerCase();
  if (typed.length > 40 || !DURATION.test(typed)) return undefined;
  const ms = [...typed.matchAll(new RegExp(PART, 'g'))].reduce(
    (sum, [, amount, unit]) =>
      sum + Number(amount) * UNITS[unit as keyof typeof UNITS],
    0,
  );
  // 1.1 × 1000 is not quite 1100.
  return Number(ms.toFixed(3));
}

/** A number of `unitMs`, which may also be written as a time with its own unit. */
export function durationSchema(
  bounds: z.ZodType<number, number>,
  unitMs: number,
): z.ZodType<number, number | string> {
  const error = 'must be a time such as 500ms, 30s or 2m';
  return z
    .union([z.number(), z.string().meta({ pattern: '^\\s*\\d' })], { error })
    .transform((value, context) => {
      if (typeof value === 'number') return value;
      if (/^\d+$/.test(value)) return Number(value);
      const ms = parseDuration(value);
      if (ms === undefined) context.addIssue(error);
      return (ms ?? 0) / unitMs;
    })
    .pipe(bounds);
}
