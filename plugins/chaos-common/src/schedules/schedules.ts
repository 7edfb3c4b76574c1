import { z } from 'zod';
import { Verdict } from '../drills/report';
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

export type SkipKind =
  | 'outside-working-hours'
  | 'blackout'
  | 'open-incident'
  | 'missed'
  | 'still-running'
  | 'stop-all'
  | 'queue-full'
  | 'nothing-to-run'
  | 'not-authorised'
  | 'error';

export interface Skip {
  kind: SkipKind;
  message: string;
}

/** A time at which a schedule is due. */
export interface Slot {
  at: string;
  /** Why it was skipped or, ahead of time, why it will be. */
  skip?: Skip;
}

/** What became of a slot: a skip or a drill. */
export interface Firing extends Slot {
  drill?: {
    id: string;
    title: string;
    entityRef: string;
    verdict: Verdict | null;
  };
}

export interface Pause {
  kind: 'person' | 'not-authorised' | 'failures';
  message: string;
  at: string;
}

export interface Schedule extends ScheduleDefinition {
  id: string;
  revision: number;
  /** What it runs, such as "Cut checkout off from payment". */
  title: string;
  /** The service of a fixed experiment. */
  entityRef?: string;
  /** Who last saved or resumed it. It fires on their authority. */
  authorisedBy: string;
  pause: Pause | null;
  /** Null while it is paused. */
  nextAt: string | null;
  lastFiring?: Firing;
  /** Whether the caller is in its group, or an administrator. */
  mayEdit: boolean;
}

/** The reply to `GET /schedules`, by owner and name. */
export interface ScheduleList {
  items: Schedule[];
  total: number;
  /** The group that was asked for, or the service's owner. */
  owner?: string;
  /** Why the caller may not create one for that owner. */
  forbidden?: string;
  environments: string[];
}

/** The reply to `GET /schedules/:id/firings`, newest first. */
export interface FiringList {
  items: Firing[];
}

export interface SchedulePreview {
  slots: Slot[];
  /** The teams whose blackouts were counted. */
  teams: string[];
}

export interface CalendarEntry extends Firing {
  scheduleId: string;
  name: string;
}

/** The reply to `GET /calendar`: a team's past firings, coming slots and blackouts. */
export interface Calendar {
  entries: CalendarEntry[];
  blackouts: { id: string; reason: string; start: string; end: string }[];
  /** The names of schedules with more slots than are listed. */
  truncated: string[];
}

/** The channel of Backstage's signals on which the backend says that something has changed. */
export const CHAOS_SIGNAL_CHANNEL = 'chaos';
