import { z } from 'zod';

/** In ISO order: Monday is day 1. */
export const WEEKDAYS = [
  'mon',
  'tue',
  'wed',
  'thu',
  'fri',
  'sat',
  'sun',
] as const;
export type Weekday = (typeof WEEKDAYS)[number];

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    return false;
  }
}

export const timeZoneSchema = z
  .string()
  .trim()
  .max(64)
  .refine(isTimeZone, 'must be an IANA time zone, such as Europe/Berlin');

const daysSchema = z
  .array(z.enum(WEEKDAYS))
  .min(1, 'needs at least one day')
  .max(7);
const timeOfDaySchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time from 00:00 to 23:59');

/** Begins on each of its days. With `to` at or before `from`, it ends on the following day. */
export const weeklyHoursSchema = z.strictObject({
  days: daysSchema,
  from: timeOfDaySchema,
  to: timeOfDaySchema,
});
export type WeeklyHours = z.infer<typeof weeklyHoursSchema>;

export const recurrenceSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('weekly'),
    days: daysSchema,
    time: timeOfDaySchema,
  }),
  z.strictObject({
    kind: z.literal('cron'),
    expression: z.string().trim().max(200),
  }),
]);
export type Recurrence = z.infer<typeof recurrenceSchema>;

export const instantSchema = z.iso.datetime({
  offset: true,
  error: 'must be a time with its offset, such as 2027-03-01T09:00:00+01:00',
});
