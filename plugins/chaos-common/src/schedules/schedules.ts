import { z } from 'zod';
import { verdictSchema } from '../drills/report';
import { experimentSchema } from '../experiments/experiment';
import {
  instantSchema,
  recurrenceSchema,
  timeZoneSchema,
  weeklyHoursSchema,
} from './times';

const refSchema = z.string().trim().min(1).max(300);

/** The body of `POST /schedules`. */
export const scheduleSchema = z.strictObject({
  name: z.string().trim().min(1, 'must not be empty').max(100),
  /** A catalog Group. */
  owner: refSchema,
  runs: z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('experiment'),
      experiment: experimentSchema,
    }),
    z.strictObject({
      kind: z.literal('riskiest-untested'),
      environment: z.string().min(1).max(253),
      /** Only this service. Without it, any that the owner owns. */
      entityRef: refSchema.optional(),
    }),
  ]),
  recurrence: recurrenceSchema,
  timeZone: timeZoneSchema,
  /** Without them, it fires at any hour. */
  workingHours: weeklyHoursSchema.optional(),
});
export type ScheduleDefinition = z.infer<typeof scheduleSchema>;

/** The body of `PUT /schedules/:id`, with the revision that was read. */
export const scheduleChangeSchema = scheduleSchema.extend({
  revision: z.int().min(0).max(1e9),
});
export type ScheduleChange = z.infer<typeof scheduleChangeSchema>;

/** The body of `POST /schedule-previews`. */
export const schedulePreviewSchema = scheduleSchema.omit({ name: true });
export type SchedulePreviewRequest = z.infer<typeof schedulePreviewSchema>;

export const scheduleQuerySchema = z.object({
  owner: refSchema.optional(),
  /** The schedules that drill this service or may pick it. */
  entityRef: refSchema.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(25),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
});
export type ScheduleQuery = Partial<z.infer<typeof scheduleQuerySchema>>;

export const calendarQuerySchema = z.object({
  owner: refSchema,
  from: instantSchema,
  days: z.coerce.number().int().min(1).max(42).default(14),
});
export type CalendarQuery = z.infer<typeof calendarQuerySchema>;

export const skipKindSchema = z.enum([
  'outside-working-hours',
  'blackout',
  'open-incident',
  'missed',
  'still-running',
  'stop-all',
  'queue-full',
  'nothing-to-run',
  'not-ready',
  'not-authorised',
  'forbidden',
  'error',
]);
export type SkipKind = z.infer<typeof skipKindSchema>;

export const skipSchema = z.object({
  kind: skipKindSchema,
  message: z.string(),
});
export type Skip = z.infer<typeof skipSchema>;

/** A time at which a schedule is due. */
export const slotSchema = z.object({
  at: z.string(),
  /** Why it was skipped or, ahead of time, why it will be. */
  skip: skipSchema.optional(),
});
export type Slot = z.infer<typeof slotSchema>;

/** What became of a slot: a skip or a drill. */
export const firingSchema = slotSchema.extend({
  drill: z
    .object({
      id: z.string(),
      title: z.string(),
      entityRef: z.string(),
      verdict: verdictSchema.nullable(),
    })
    .optional(),
});
export type Firing = z.infer<typeof firingSchema>;

export const pauseSchema = z.object({
  kind: z.enum(['person', 'not-authorised', 'failures']),
  message: z.string(),
  at: z.string(),
});
export type Pause = z.infer<typeof pauseSchema>;

export const savedScheduleSchema = scheduleSchema.extend({
  id: z.string(),
  revision: z.number(),
  /** What it runs, such as "Cut checkout off from payment". */
  title: z.string(),
  /** Its service, unless it picks among its owner's. */
  entityRef: z.string().optional(),
  /** Who last saved or resumed it. It fires on their authority. */
  authorisedBy: z.string(),
  pause: pauseSchema.nullable(),
  /** Null while it is paused. */
  nextAt: z.string().nullable(),
  /** Set where the next slot is going to be skipped. */
  outlook: z
    .object({
      skip: skipSchema,
      /** The first slot that will fire, among those up to `until`. */
      firesAt: z.string().nullable(),
      until: z.string(),
    })
    .optional(),
  lastFiring: firingSchema.optional(),
  /** Whether the caller is in its group, or an administrator. */
  mayEdit: z.boolean(),
});
export type Schedule = z.infer<typeof savedScheduleSchema>;

/** The reply to `GET /schedules`, by owner and name. */
export const scheduleListSchema = z.object({
  items: z.array(savedScheduleSchema),
  total: z.number(),
  /** The group that was asked for, or the service's owner. */
  owner: z.string().optional(),
  /** Why the caller may not create one for that owner. */
  forbidden: z.string().optional(),
  environments: z.array(z.string()),
});
export type ScheduleList = z.infer<typeof scheduleListSchema>;

/** The reply to `GET /schedules/:id/firings`, newest first. */
export const firingListSchema = z.object({
  items: z.array(firingSchema),
});
export type FiringList = z.infer<typeof firingListSchema>;

export const scheduleForecastSchema = z.object({
  slots: z.array(slotSchema),
  /** The teams whose blackouts were counted. */
  teams: z.array(z.string()),
});
export type SchedulePreview = z.infer<typeof scheduleForecastSchema>;

export const calendarEntrySchema = firingSchema.extend({
  scheduleId: z.string(),
  name: z.string(),
});
export type CalendarEntry = z.infer<typeof calendarEntrySchema>;

/** The reply to `GET /calendar`: a team's past firings, coming slots and blackouts. */
export const calendarSchema = z.object({
  entries: z.array(calendarEntrySchema),
  blackouts: z.array(
    z.object({
      id: z.string(),
      reason: z.string(),
      start: z.string(),
      end: z.string(),
    }),
  ),
  /** The names of schedules with more slots than are listed. */
  truncated: z.array(z.string()),
});
export type Calendar = z.infer<typeof calendarSchema>;

/** The channel of Backstage's signals on which the backend says that something has changed. */
export const CHAOS_SIGNAL_CHANNEL = 'chaos';
