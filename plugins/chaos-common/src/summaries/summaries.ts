import { z } from 'zod';
import { findingSchema } from '../findings/findings';

/** The type of a finding's document in Backstage's search. */
export const FINDING_DOCUMENT_TYPE = 'chaos-finding';

/** Pages follow a key, so that what changes meanwhile makes none skip or repeat an item. */
export const pageQuerySchema = z.object({
  /** The `next` of the page before. */
  after: z.string().max(400).default(''),
  limit: z.coerce.number().int().min(1).max(500).default(200),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  /** Absent on the last page. */
  next?: string;
}

export const findingSummarySchema = findingSchema.pick({
  id: true,
  kind: true,
  status: true,
  title: true,
  evidence: true,
  remedy: true,
  service: true,
  entityRef: true,
  owner: true,
  environment: true,
});
export type FindingSummary = z.infer<typeof findingSummarySchema>;

export const findingSummariesSchema = z.object({
  items: z.array(findingSummarySchema),
  next: z.string().optional(),
});

export const serviceSummarySchema = z.object({
  entityRef: z.string(),
  /** From 0 to 100. */
  score: z.number(),
  /** In all environments together, as `GET /gate` answers. */
  gatePassed: z.boolean(),
  /** As on its tab: its own, and those in which it is a failed caller. */
  openFindings: z.number(),
  acceptedFindings: z.number(),
  /** Fresh or stale. */
  lastPassAt: z.string().nullable(),
  /** Whether a schedule that is not paused drills it, or may pick it. */
  hasSchedule: z.boolean(),
});
export type ServiceSummary = z.infer<typeof serviceSummarySchema>;

export const serviceSummariesSchema = z.object({
  items: z.array(serviceSummarySchema),
  next: z.string().optional(),
});
