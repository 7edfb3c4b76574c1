import { z } from 'zod';
import { instantSchema, timeZoneSchema, weeklyHoursSchema } from './times';

const nameSchema = z.string().trim().min(1).max(300);

/** The body of `POST /blackouts`. */
export const blackoutSchema = z.strictObject({
  reason: z.string().trim().min(1, 'must say why').max(200),
  scope: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('organisation') }),
    z.strictObject({ kind: z.literal('environment'), environment: nameSchema }),
    z.strictObject({ kind: z.literal('team'), owner: nameSchema }),
  ]),
  window: z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('once'),
      start: instantSchema,
      end: instantSchema,
    }),
    weeklyHoursSchema.extend({
      kind: z.literal('weekly'),
      timeZone: timeZoneSchema,
    }),
  ]),
});

/** A time in which no scheduled drill runs. */
export type BlackoutDefinition = z.infer<typeof blackoutSchema>;

export const savedBlackoutSchema = blackoutSchema.extend({
  id: z.string(),
  createdBy: z.string(),
});
export type Blackout = z.infer<typeof savedBlackoutSchema>;

/** With an owner, other teams' blackouts are left out. */
export const blackoutQuerySchema = z.object({ owner: nameSchema.optional() });

/** The reply to `GET /blackouts`. */
export const blackoutListSchema = z.object({
  items: z.array(savedBlackoutSchema.extend({ mayRemove: z.boolean() })),
  /** Whether the caller may set them for the organisation and for environments. */
  mayAdminister: z.boolean(),
  /** Whether the caller may set those, or one for the owner that was asked for. */
  mayCreate: z.boolean(),
  environments: z.array(z.string()),
});
export type BlackoutList = z.infer<typeof blackoutListSchema>;
