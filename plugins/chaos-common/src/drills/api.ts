import { z } from 'zod';
import { platformLimitsSchema } from '../constraints/narrowing';
import { silencePreviewSchema } from '../diagnosis/types';
import { checkSchema } from '../environments/types';
import { experimentSchema, RATE_PROFILES } from '../experiments/experiment';
import { FAULT_TYPES, sweepSettingsSchema } from '../faults/faults';
import { signalDiscoverySchema } from '../signals/discovery';
import { readingSchema } from '../signals/types';
import { entityRefSchema, groupRefSchema } from '../topology/references';
import { drillSummarySchema, reachMemberSchema } from './report';

/** The exact manifest or request that injects a fault. It holds no secret. */
export const faultManifestSchema = z.object({
  format: z.enum(['yaml', 'json', 'text']),
  fileName: z.string(),
  text: z.string(),
  /** How to apply it without the portal. */
  usage: z.string(),
});
export type FaultManifest = z.infer<typeof faultManifestSchema>;

/** A workload's rates while the fault is live. */
export const rateSeriesSchema = z.object({
  profile: z.enum(RATE_PROFILES),
  /** `flat` is a steady workload without a seed. */
  sampler: z.enum(['timevae', 'parametric', 'flat']),
  /** One rate per second. */
  rps: z.array(z.number()),
  /** Why the model was not used. */
  fallback: z.string().optional(),
});
export type RateSeries = z.infer<typeof rateSeriesSchema>;

/** A workload as a script for another load tool. It holds no secret. */
export const loadScriptSchema = z.object({
  tool: z.enum(['locust', 'k6']),
  fileName: z.string(),
  text: z.string(),
});
export type LoadScript = z.infer<typeof loadScriptSchema>;

export const workloadPreviewSchema = rateSeriesSchema.extend({
  /** The profiles that the constraints allow. */
  profiles: z.array(z.enum(RATE_PROFILES)),
  scripts: z.array(loadScriptSchema),
});
export type WorkloadPreview = z.infer<typeof workloadPreviewSchema>;

/** The replicas that would be hit, out of how many. With `unknown`, these count addresses. */
const hitReplicasSchema = z.object({
  affected: z.array(z.string()),
  total: z.number(),
  unknown: z.boolean().optional(),
});

const stepPreviewSchema = z.object({
  title: z.string(),
  runner: z.string().optional(),
  replicas: hitReplicasSchema,
  manifest: faultManifestSchema.optional(),
  /** Set where it is judged by its target's backlog. */
  isConsumer: z.boolean().optional(),
  /** What the constraints of its target allow. */
  limits: platformLimitsSchema.optional(),
});

const namedChoices = z.array(
  z.object({ name: z.string(), services: z.array(z.string()) }),
);

/** What a drill's requests may use, for the services that may receive them. */
export const loadChoicesSchema = z.object({
  receivers: z.array(z.string()),
  headerSets: namedChoices,
  k6Scripts: namedChoices,
  allowWrites: z.boolean(),
  /** For a drill that had no load. */
  profile: z.enum(RATE_PROFILES),
  rps: z.number(),
});
export type LoadChoices = z.infer<typeof loadChoicesSchema>;

/** The reply to `POST /previews` with `{ experiment }`. */
export const drillPreviewSchema = z.object({
  title: z.string(),
  experiment: experimentSchema,
  runner: z.string().optional(),
  /** The drill would be refused if any has failed. */
  checks: z.array(checkSchema),
  /** The first step's, as are `runner` and `manifest`. */
  replicas: hitReplicasSchema,
  steps: z.array(stepPreviewSchema).optional(),
  reach: z.array(reachMemberSchema.extend({ live: readingSchema.nullable() })),
  /** What healthy means, a sentence each. */
  hypothesis: z.array(z.string()),
  /** What will stop the drill, a sentence each. */
  guards: z.array(z.string()),
  /** What the environment's source has for the services in reach, where it tells. */
  signals: signalDiscoverySchema.optional(),
  manifest: faultManifestSchema.optional(),
  /** Absent where the drill sends no load. */
  workload: workloadPreviewSchema.optional(),
  loadChoices: loadChoicesSchema.optional(),
  /** Absent where the environment has no Alertmanager. */
  alerts: silencePreviewSchema.optional(),
  notes: z.array(z.string()),
  /** Baseline, fault and the shortest recovery. */
  estimatedSeconds: z.number(),
  /** Drills with an overlapping reach, behind which this one would wait. */
  waitsFor: z.array(drillSummarySchema),
  /** Why the caller may not start it. */
  forbidden: z.string().optional(),
});
export type DrillPreview = z.infer<typeof drillPreviewSchema>;

/** The optional body of a stop, a Stop all, its lifting, and the release of a lock. */
export const reasonSchema = z.strictObject({
  reason: z.string().max(500).optional(),
});

/** What a pipeline has deployed, such as a commit or an image's digest. */
export const revisionSchema = z.string().trim().min(1).max(300);
const startSchema = reasonSchema.extend({
  revision: revisionSchema.optional(),
});
export const startExperimentSchema = startSchema.extend({
  experiment: experimentSchema,
});
export const startOfferSchema = startSchema.extend({
  entityRef: z.string().min(1).max(300),
  faultType: z.enum(FAULT_TYPES).optional(),
  dependency: z.string().max(253).optional(),
  environment: z.string().max(253).optional(),
});
/** An experiment, or an entity whose offered one is run. */
export type StartDrillRequest =
  | z.input<typeof startExperimentSchema>
  | z.input<typeof startOfferSchema>;

export const startSweepSchema = startSchema.extend({
  entityRef: entityRefSchema,
  environment: z.string().max(253).optional(),
  loseWriteReplies: z.boolean().optional(),
  replay: sweepSettingsSchema.shape.replay,
});
export type StartSweepRequest = z.infer<typeof startSweepSchema>;

export const sweepQuerySchema = z.object({
  entityRef: entityRefSchema,
  environment: z.string().max(253).optional(),
  /** For a schedule: keeps the proxies to this group's services. */
  owner: groupRefSchema.optional(),
});

/** The reply to `GET /sweeps/offer`. */
export const sweepOfferSchema = z.object({
  /** With a proxy in each caller that the one who asks may drill. */
  experiment: experimentSchema.optional(),
  /** Why there is none. */
  problem: z.string().optional(),
  forbidden: z.string().optional(),
});

export const drillQuerySchema = z.object({
  entityRef: entityRefSchema.optional(),
  /** Drills that have this entity in their reach. */
  reaching: entityRefSchema.optional(),
  /** Only those of the services of this group, and of the groups below it. With `active=true`, all that reach those services. */
  team: groupRefSchema.optional(),
  active: z.stringbool().optional().meta({ type: 'boolean' }),
  limit: z.coerce.number().int().min(1).max(200).default(25),
  offset: z.coerce.number().int().min(0).default(0),
});
export type DrillQuery = Partial<z.infer<typeof drillQuerySchema>>;

/** The reply to `GET /drills`, newest first. */
export const drillListSchema = z.object({
  items: z.array(drillSummarySchema),
  total: z.number(),
});
export type DrillList = z.infer<typeof drillListSchema>;

export const haltSchema = z.object({
  by: z.string(),
  at: z.string(),
  reason: z.string().optional(),
});
export type Halt = z.infer<typeof haltSchema>;

/** A target on which no drill runs, because an earlier fault may still be there. */
export const targetLockSchema = z.object({
  drillId: z.string(),
  service: z.string(),
  entityRef: z.string(),
  environment: z.string(),
  since: z.string(),
  message: z.string(),
  remedy: z.string(),
});
export type TargetLock = z.infer<typeof targetLockSchema>;

/** The reply to `GET /safety`. */
export const safetyStatusSchema = z.object({
  /** Set while Stop all is in force. */
  halt: haltSchema.nullable(),
  locks: z.array(targetLockSchema),
  /** Whether the caller may lift Stop all and release locks. */
  mayAdminister: z.boolean(),
});
export type SafetyStatus = z.infer<typeof safetyStatusSchema>;
