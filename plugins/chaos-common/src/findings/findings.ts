import { z } from 'zod';
import { experimentSchema } from '../experiments/experiment';
import { fixSchema } from '../fixes/fix';
import { fixOfferSchema, fixProgressSchema } from '../fixes/fixRequests';
import { facetSchema } from '../ranking/api';
import { SWEEP_WEAKNESS_KINDS } from '../sweeps/sweeps';
import { entityRefSchema, groupRefSchema } from '../topology/references';

export const drillFindingKindSchema = z.enum([
  'broken-hypothesis',
  'no-recovery',
  'missed-alert',
]);
export type DrillFindingKind = z.infer<typeof drillFindingKindSchema>;
export const staticFindingKindSchema = z.enum([
  'one-replica',
  'no-probes',
  'no-limits',
  'no-budget',
  'one-node',
  'one-zone',
]);
export type StaticFindingKind = z.infer<typeof staticFindingKindSchema>;
export const findingKindSchema = z.enum([
  ...drillFindingKindSchema.options,
  ...staticFindingKindSchema.options,
  ...SWEEP_WEAKNESS_KINDS,
]);
export type FindingKind = z.infer<typeof findingKindSchema>;

export const FINDING_STATUSES = ['open', 'accepted', 'closed'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

export const MAX_ACCEPTED_DAYS = 366;

/** A weakness as one drill or one static check showed it. */
export const observationSchema = z.object({
  title: z.string(),
  /** A sentence each. */
  evidence: z.array(z.string()),
  /** The steps to take, in order. */
  remedy: z.array(z.string()),
  /** Absent where the fix is in code, or none is sure to be safe. */
  fix: fixSchema.optional(),
  /** Such as a proposed alerting rule. */
  yaml: z.string().optional(),
  /** The command that sends a sweep's case again. */
  replay: z.string().optional(),
  /** Absent where a static check found it. */
  drill: z
    .object({
      id: z.string(),
      title: z.string(),
      experiment: experimentSchema,
      allReplicas: z.boolean(),
    })
    .optional(),
});
export type Observation = z.infer<typeof observationSchema>;

export const acceptanceSchema = z.object({
  by: z.string(),
  at: z.string(),
  until: z.string(),
  reason: z.string(),
});
export type Acceptance = z.infer<typeof acceptanceSchema>;

/** A weakness of one service in one environment, however often it has been seen. */
export const findingSchema = observationSchema.extend({
  id: z.string(),
  kind: findingKindSchema,
  status: z.enum(FINDING_STATUSES),
  service: z.string(),
  dependency: z.string().optional(),
  entityRef: z.string(),
  owner: z.string().optional(),
  environment: z.string(),
  openedAt: z.string(),
  lastSeenAt: z.string(),
  /** The drills that showed it since it was opened. A static check counts once. */
  timesSeen: z.number(),
  /** It stays after it has run out, when the finding is open again. */
  acceptance: acceptanceSchema.optional(),
  closure: z
    .object({
      at: z.string(),
      message: z.string(),
      drillId: z.string().optional(),
    })
    .optional(),
  /** Other services that failed when this one did. The fix is theirs, so their owners see the finding too. */
  callers: z
    .array(
      z.object({
        service: z.string(),
        entityRef: z.string().optional(),
        owner: z.string().optional(),
      }),
    )
    .optional(),
  /** Why the reader may not rerun or accept it. */
  forbidden: z.string().optional(),
  /** Opens a prefilled issue in the entity's tracker. */
  issueUrl: z.string().optional(),
  fixOffer: fixOfferSchema.optional(),
  fixProgress: fixProgressSchema.optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export const findingQuerySchema = z.object({
  owner: groupRefSchema.optional(),
  /** Only those of the services of this group, and of the groups below it. */
  team: groupRefSchema.optional(),
  entityRef: entityRefSchema.optional(),
  status: z.enum(FINDING_STATUSES).optional(),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(200).default(25),
});
export type FindingQuery = Partial<z.infer<typeof findingQuerySchema>>;

/** Those from drills first, and then the newest first. */
export const findingListSchema = z.object({
  items: z.array(findingSchema),
  total: z.number(),
  /** Whatever the filter by status. */
  counts: z.record(z.enum(FINDING_STATUSES), z.number()),
  /** The owners that have findings of this status, whatever the filter by owner. */
  owners: z.array(facetSchema),
});
export type FindingList = z.infer<typeof findingListSchema>;

/** The body of `POST /findings/:id/accept`. It lasts to the end of that day in UTC. */
export const acceptRequestSchema = z.strictObject({
  until: z.iso.date({ error: 'must be a date, such as 2027-03-31' }),
  reason: z
    .string({ error: 'must say why the risk is accepted' })
    .trim()
    .min(1, 'must say why the risk is accepted')
    .max(500),
});
export type AcceptRequest = z.infer<typeof acceptRequestSchema>;
