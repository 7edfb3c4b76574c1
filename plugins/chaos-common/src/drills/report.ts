import { z } from 'zod';
import { diagnosisSchema } from '../diagnosis/types';
import { edgeTestSchema } from '../edges/edgeTests';
import { checkSchema } from '../environments/types';
import {
  experimentSchema,
  experimentStepSchema,
} from '../experiments/experiment';
import { latencyRangeSchema, routeCountSchema } from '../signals/counts';
import { signalDiscoverySchema } from '../signals/discovery';
import { readingSchema } from '../signals/types';
import { sweepResultSchema } from '../sweeps/sweeps';
import { comparisonSchema } from './comparison';

export const stageSchema = z.enum([
  'queued',
  'preflight',
  'baseline',
  'inject',
  'recovery',
  'done',
]);
export type Stage = z.infer<typeof stageSchema>;
export const verdictSchema = z.enum([
  'passed',
  'failed',
  'aborted',
  'inconclusive',
  'refused',
]);
export type Verdict = z.infer<typeof verdictSchema>;
export const cleanupSchema = z.enum(['not-needed', 'confirmed', 'unconfirmed']);
export type Cleanup = z.infer<typeof cleanupSchema>;

/** `absent` covers both a fault that has ended and one that never began. */
export const faultStatusSchema = z.enum(['absent', 'pending', 'active']);
export type FaultStatus = z.infer<typeof faultStatusSchema>;

/** What is measured for each step. */
const stepSampleSchema = z.object({
  /** Calls across the faulted path, as their callers saw them. */
  path: readingSchema.nullable(),
  replicas: z
    .object({
      ready: z.number(),
      desired: z.number(),
      restarts: z.number(),
      /** While it is scaled up: those of its replicas from before the fault that are not ready. */
      unready: z.array(z.string()).optional(),
    })
    .nullable(),
  fault: z
    .object({
      status: faultStatusSchema,
      affectedReplicas: z.array(z.string()),
    })
    .nullable(),
});
export type StepSample = z.infer<typeof stepSampleSchema>;

/** Everything measured at one moment of a drill. Null is missing data. The path, replicas and fault are the first step's. */
export const sampleSchema = stepSampleSchema.extend({
  /** Counts from 1 within a drill. */
  sequence: z.number(),
  at: z.string(),
  stage: stageSchema,
  /** What the drill's own load saw over the last few seconds: the users' view. */
  load: readingSchema.nullable(),
  /** By service id. */
  services: z.record(z.string(), readingSchema.nullable()),
  /** Present where there are several. */
  steps: z
    .array(
      stepSampleSchema.extend({
        /** Of a consumer and its broker, where the backlog is of this step's queues. */
        services: z.record(z.string(), readingSchema.nullable()).optional(),
      }),
    )
    .optional(),
});
export type Sample = z.infer<typeof sampleSchema>;

export const guardRuleSchema = z.enum([
  'error-budget',
  'replicas',
  'latency',
  'objective',
  'signals-dark',
  'max-duration',
  'step-blocked',
]);
export type GuardRule = z.infer<typeof guardRuleSchema>;

export const stopReasonSchema = z.object({
  kind: z.enum([
    'guard',
    'person',
    'stop-all',
    'schedule',
    'shutdown',
    'interrupted',
    'error',
  ]),
  rule: guardRuleSchema.optional(),
  /** A sentence. */
  message: z.string(),
  /** The user or service principal that asked. */
  by: z.string().optional(),
  at: z.string(),
  /** The sample that tripped the guard. */
  sample: sampleSchema.optional(),
});
export type StopReason = z.infer<typeof stopReasonSchema>;

/** Traffic over one stage. */
export const measurementSchema = z.object({
  requests: z.number(),
  requestRate: z.number(),
  successRate: z.number().nullable(),
  p95Ms: z.number().nullable(),
  p99Ms: z.number().nullable(),
  queueLag: z.number().nullable().optional(),
  failures: z.number().optional(),
  /** Requests whose status could not be read. The success rate is of the others. */
  unknown: z.number().optional(),
  meanMs: z.number().optional(),
  /** Set where the percentiles are estimates from a histogram. */
  p95Range: latencyRangeSchema.optional(),
  p99Range: latencyRangeSchema.optional(),
  /**
   * The span over which a source's counters were read, where that is not the stage. Under chaos it
   * is wider: its failures count against the share of its requests that fell within the fault.
   */
  countedOver: z.object({ start: z.string(), end: z.string() }).optional(),
});
export type Measurement = z.infer<typeof measurementSchema>;

/** One route under chaos. */
export const routeResultSchema = routeCountSchema.extend({
  /** A service's id, or `users`. */
  subject: z.string(),
  state: z.enum(['held', 'failed', 'too-few', 'failing-before']),
});
export type RouteResult = z.infer<typeof routeResultSchema>;

/** Users' requests in one stretch of the drill. The stretches of the fault add up to `underChaos.users`. */
export const timelinePointSchema = z.object({
  start: z.string(),
  end: z.string(),
  underChaos: z.boolean(),
  requests: z.number(),
  failures: z.number(),
  p95Ms: z.number().nullable(),
  p99Ms: z.number().nullable(),
});
export type TimelinePoint = z.infer<typeof timelinePointSchema>;

/** What a verdict speaks for. */
export const verdictCoverageSchema = z.object({
  /** Whose requests were judged. */
  traffic: z.enum(['own-load', 'own-load-and-others', 'existing']),
  /** The judged services whose real traffic was read. */
  read: z.array(z.string()),
  /** The judged services whose real traffic was not. */
  unread: z.array(z.string()),
  /** What else it does not speak for, a sentence each. */
  limits: z.array(z.string()),
});
export type VerdictCoverage = z.infer<typeof verdictCoverageSchema>;

export const stageMeasurementsSchema = z.object({
  start: z.string(),
  end: z.string(),
  /** The drill's own load or, without one, the entry points. */
  users: measurementSchema.nullable(),
  path: measurementSchema.nullable(),
  services: z.record(z.string(), measurementSchema.nullable()),
});
export type StageMeasurements = z.infer<typeof stageMeasurementsSchema>;

export const injectionSchema = z.object({
  runner: z.string(),
  replicas: z.array(z.string()),
  start: z.string(),
  /** When the fault was seen to be gone. */
  end: z.string().nullable(),
  /** Whether the evidence shows that the fault landed. */
  proven: z.boolean(),
  evidence: z.array(
    z.object({
      source: z.enum(['runner', 'path']),
      landed: z.boolean(),
      message: z.string(),
    }),
  ),
});
export type Injection = z.infer<typeof injectionSchema>;

/** An observed figure beside its bound. */
export const boundSchema = z.object({
  kind: z.enum(['hypothesis', 'blast-radius']),
  /** A service's id, or `users`. */
  subject: z.string(),
  /** Such as "Success rate". */
  label: z.string(),
  unit: z.enum(['share', 'ms', 'count', 'seconds']),
  limit: z.number(),
  direction: z.enum(['at-least', 'at-most']),
  observed: z.number(),
  held: z.boolean(),
  /** Set where `observed` is the edge of a histogram's bucket. */
  observedIs: z.enum(['over', 'at-most']).optional(),
  /** Set where the bound is on one route. */
  route: z.string().optional(),
  /** Set where the figure is of the time for which these steps, counted from 1, were live. */
  steps: z.array(z.number()).optional(),
  /** The counts behind an observed share, and the seconds that they span. */
  counts: z
    .object({ requests: z.number(), failures: z.number(), seconds: z.number() })
    .optional(),
});
export type Bound = z.infer<typeof boundSchema>;

export const reachRoleSchema = z.enum([
  'target',
  'caller',
  'entry-point',
  'dependency',
]);
export type ReachRole = z.infer<typeof reachRoleSchema>;

export const reachMemberSchema = z.object({
  service: z.string(),
  entityRef: z.string().optional(),
  owner: z.string().optional(),
  role: reachRoleSchema,
});
export type ReachMember = z.infer<typeof reachMemberSchema>;

export const drillSummarySchema = z.object({
  id: z.string(),
  /** Such as "Cut checkout off from payment". */
  title: z.string(),
  entityRef: z.string(),
  service: z.string(),
  environment: z.string(),
  stage: stageSchema,
  /** Null until the drill ends. */
  verdict: verdictSchema.nullable(),
  hypothesisHeld: z.boolean().nullable(),
  /** While a fault may be live, `unconfirmed`. It only locks the target once the stage is `done`. */
  cleanup: cleanupSchema,
  /** What happened and whether everything is clean or, while it runs, what it is doing. */
  summary: z.string(),
  startedBy: z.string(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
});
export type DrillSummary = z.infer<typeof drillSummarySchema>;

const trafficSchema = z.object({
  requests: z.number(),
  required: z.number(),
  enough: z.boolean(),
  message: z.string(),
  /** Set where nothing counts the calls that the fault was to meet. */
  missingSignal: z.string().optional(),
});

/** One fault of a drill, as planned and as it went. */
export const stepReportSchema = experimentStepSchema
  .pick({ target: true, fault: true, startAfterSeconds: true })
  .extend({
    title: z.string(),
    status: z.enum([
      'waiting',
      'starting',
      'live',
      'removing',
      'removed',
      'unconfirmed',
      'not-started',
    ]),
    injection: injectionSchema.nullable(),
    /** From just before its fault was seen to be live, until its removal began. */
    underChaos: stageMeasurementsSchema
      .pick({ start: true, end: true, users: true })
      .nullable(),
    traffic: trafficSchema.nullable(),
    /** While its fault was live, whatever other faults were live too. */
    hypothesisHeld: z.boolean().nullable(),
  });
export type StepReport = z.infer<typeof stepReportSchema>;

export const drillReportSchema = drillSummarySchema.extend({
  experiment: experimentSchema,
  /** Why it was started, in its starter's words. */
  reason: z.string().optional(),
  stageStartedAt: z.string(),
  /** When the stage is planned to end, or for recovery will end at the latest. */
  stageEndsAt: z.string().nullable(),
  stopRequested: z.boolean(),
  /** The first reason to stop. */
  stopReason: stopReasonSchema.nullable(),
  /** The first person who asked it to stop, also after a guard had. */
  stoppedBy: z.string().optional(),
  preflight: z.array(checkSchema),
  /** The first step's. */
  injection: injectionSchema.nullable(),
  steps: z.array(stepReportSchema).optional(),
  baseline: stageMeasurementsSchema.nullable(),
  underChaos: stageMeasurementsSchema.nullable(),
  /** Whether enough requests met the fault to tell the hypothesis from its opposite. Of several steps, the one that met fewest. */
  traffic: trafficSchema.nullable(),
  /** What was found for each service in reach, as the baseline confirmed it. */
  signals: signalDiscoverySchema.optional(),
  /** Those that failed first, and then the busiest: at most 100. */
  routes: z.array(routeResultSchema).optional(),
  timeline: z.array(timelinePointSchema).optional(),
  coverage: verdictCoverageSchema.optional(),
  recovery: z
    .object({
      recovered: z.boolean(),
      seconds: z.number().nullable(),
      outstanding: z.array(z.string()),
      /** Whether all that is outstanding is missing data. */
      onlyMissing: z.boolean().optional(),
    })
    .nullable(),
  /** With `unconfirmed` cleanup: what may be left, and how to remove it. */
  outstanding: z.object({ message: z.string(), remedy: z.string() }).nullable(),
  bounds: z.array(boundSchema),
  /** The users' change from the baseline, in percent. Positive is worse. */
  degradation: z
    .object({
      successRate: z.number().nullable(),
      p95: z.number().nullable(),
      p99: z.number().nullable(),
      throughput: z.number().nullable(),
    })
    .nullable(),
  reach: z.array(
    reachMemberSchema.extend({
      state: z.enum(['healthy', 'degraded', 'no-traffic', 'unknown']),
    }),
  ),
  /** Present once a drill that injected has ended, unless a shutdown or Stop all cut it short. */
  diagnosis: diagnosisSchema.optional(),
  /** What it showed of its edge, or of the edges into its service. */
  edges: z.array(edgeTestSchema).optional(),
  /** Of a sweep, which has these in place of measurements. It grows while the sweep runs. */
  sweep: sweepResultSchema.optional(),
  /** Present once it has ended, if the same experiment passed or failed before. */
  comparison: comparisonSchema.optional(),
  recommendations: z.array(z.string()),
  /** Things that a reader should know, such as a silence that could not be set. */
  notes: z.array(z.string()),
});
export type DrillReport = z.infer<typeof drillReportSchema>;

/** What a finished drill proved, for the ranking. Drills that proved nothing give none. */
export const drillEvidenceSchema = z.object({
  drillId: z.string(),
  service: z.string(),
  dependency: z.string().optional(),
  environment: z.string(),
  /** The basic fault, also where a scenario named it. */
  faultType: z.string(),
  /** Whether the fault covered every replica, so that redundancy cannot have hidden it. */
  allReplicas: z.boolean(),
  /** The experiment's bound on replicas, such as `1 replica`. */
  replicaBound: z.string().optional(),
  hypothesisHeld: z.boolean(),
  at: z.string(),
  edges: z.array(edgeTestSchema).optional(),
  /** How strong a graded fault was, such as its milliseconds of latency. */
  intensity: z.number().optional(),
  /** Of the service's workload. */
  revision: z.string().optional(),
  /** What the pipeline that started the drill said was deployed. */
  pipelineRevision: z.string().optional(),
  /** The service's edges in both directions. */
  neighbourhood: z.array(z.string()).optional(),
  /** Set where there were several faults, on none of which alone the outcome can be pinned. */
  severalSteps: z.boolean().optional(),
  /** Set where a few marked requests showed it, and not a load. */
  marked: z.boolean().optional(),
  /** Set on a pass once the workload or its edges have changed. */
  outdated: z.boolean().optional(),
  /** That change, as a clause. */
  change: z.string().optional(),
});
export type DrillEvidence = z.infer<typeof drillEvidenceSchema>;
