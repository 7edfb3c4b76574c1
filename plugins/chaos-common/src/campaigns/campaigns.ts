import { z } from 'zod';
import { entropySchema } from '../coverage/coverage';
import { guardRuleSchema, verdictSchema } from '../drills/report';
import { checkSchema } from '../environments/types';
import { experimentSchema } from '../experiments/experiment';
import { drillFindingKindSchema } from '../findings/findings';

const campaignSourceKindSchema = z.enum(['plan', 'matrix', 'list', 'repeat']);

export const detectionCountsSchema = z.object({
  truePositives: z.number(),
  falsePositives: z.number(),
  falseNegatives: z.number(),
});
export type DetectionCounts = z.infer<typeof detectionCountsSchema>;

const runFindingSchema = z.object({
  /** The same for every drill that shows this weakness. */
  key: z.string(),
  kind: drillFindingKindSchema,
  title: z.string(),
});
export type RunFinding = z.infer<typeof runFindingSchema>;

/** What a campaign keeps of a finished drill. Null is unknown. */
export const runMeasuresSchema = z.object({
  startedAt: z.string(),
  endedAt: z.string(),
  /** Whether it earned coverage. Only such a run has the figures from `errorRate` to `rootCauseRank`. */
  usable: z.boolean(),
  /** The users', under chaos. */
  errorRate: z.number().nullable(),
  p99Ms: z.number().nullable(),
  secondsToRecover: z.number().nullable(),
  secondsToDetect: z.number().nullable(),
  secondsToAlert: z.number().nullable(),
  detector: detectionCountsSchema.nullable(),
  alerts: detectionCountsSchema.nullable(),
  rootCauseRight: z.boolean().nullable(),
  rootCauseRank: z.number().nullable(),
  findings: z.array(runFindingSchema),
  failedChecks: z.array(checkSchema),
  /** Set where a guard stopped it, with the time since the injection. */
  guard: z.object({ rule: guardRuleSchema, seconds: z.number() }).optional(),
  /** Why the fault showed nothing, if so. */
  noEffect: z
    .union([
      z.object({ cause: z.enum(['unnoticed', 'not-landed']) }),
      z.object({
        cause: z.literal('little-traffic'),
        requests: z.number(),
        required: z.number(),
      }),
    ])
    .optional(),
});
export type RunMeasures = z.infer<typeof runMeasuresSchema>;

export const campaignPlanSchema = z.object({
  kind: z.literal('campaign'),
  source: campaignSourceKindSchema,
  experiments: z.array(experimentSchema),
  /** What was asked for, but cannot be run. */
  skipped: z.array(z.object({ service: z.string(), reason: z.string() })),
});
export type CampaignPlan = z.infer<typeof campaignPlanSchema>;

export const campaignRunSchema = z.object({
  /** From 1. */
  number: z.number(),
  title: z.string(),
  experiment: experimentSchema,
  state: z.enum(['waiting', 'running', 'done', 'not-run']),
  drillId: z.string().optional(),
  verdict: verdictSchema.nullable(),
  hypothesisHeld: z.boolean().nullable(),
  summary: z.string().optional(),
  /** Present once its drill has ended. */
  measures: runMeasuresSchema.optional(),
});
export type CampaignRun = z.infer<typeof campaignRunSchema>;

export const detectionScoresSchema = detectionCountsSchema.extend({
  /** The runs where it is known. */
  runs: z.number(),
  precision: z.number().nullable(),
  recall: z.number().nullable(),
  f1: z.number().nullable(),
});
export type DetectionScores = z.infer<typeof detectionScoresSchema>;

export const timeSummarySchema = z.object({
  /** The runs where it happened. */
  runs: z.number(),
  median: z.number().nullable(),
});
export type TimeSummary = z.infer<typeof timeSummarySchema>;

export const campaignSummarySchema = z.object({
  verdicts: z.record(verdictSchema, z.number()),
  usable: z.number(),
  /** Of the usable runs, over the planned cells. */
  entropy: entropySchema,
  plannedEntropy: entropySchema,
  findings: z.array(
    runFindingSchema.extend({ service: z.string(), runs: z.array(z.number()) }),
  ),
  timeToDetect: timeSummarySchema,
  timeToAlert: timeSummarySchema,
  detector: detectionScoresSchema,
  alerts: detectionScoresSchema,
  /** Among the runs where something was detected. */
  rootCause: z.object({
    runs: z.number(),
    top1: z.number().nullable(),
    top3: z.number().nullable(),
  }),
});
export type CampaignSummary = z.infer<typeof campaignSummarySchema>;

export const constraintSuggestionSchema = z.object({
  cause: z.enum(['refused', 'aborted-at-once', 'no-effect']),
  /** The key in the constraints. Absent where the remedy lies elsewhere. */
  path: z.string().optional(),
  /** What to set it to, where the runs give a figure. */
  value: z.number().optional(),
  message: z.string(),
  runs: z.array(z.number()),
});
export type ConstraintSuggestion = z.infer<typeof constraintSuggestionSchema>;

export const campaignHeadSchema = z.object({
  id: z.string(),
  title: z.string(),
  source: campaignSourceKindSchema,
  environment: z.string(),
  services: z.array(z.string()),
  /** `pausing` while the drill that was running at the pause goes on, `stopping` while a stopped one is cleaned up. */
  state: z.enum([
    'running',
    'pausing',
    'paused',
    'stopping',
    'finished',
    'stopped',
  ]),
  /** What it found or, until it ends, what it is doing. */
  status: z.string(),
  startedBy: z.string(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
  progress: z.object({ done: z.number(), total: z.number() }),
});
export type CampaignHead = z.infer<typeof campaignHeadSchema>;

export const campaignSchema = campaignHeadSchema.extend({
  runs: z.array(campaignRunSchema),
  skipped: campaignPlanSchema.shape.skipped,
  /** Of the runs that have ended so far. */
  summary: campaignSummarySchema,
  suggestions: z.array(constraintSuggestionSchema),
});
export type Campaign = z.infer<typeof campaignSchema>;

/** The reply to `GET /campaigns`, newest first. */
export const campaignListSchema = z.object({
  items: z.array(campaignHeadSchema),
  total: z.number(),
});
export type CampaignList = z.infer<typeof campaignListSchema>;

/** The reply to `POST /campaign-previews`. */
export const campaignPreviewSchema = z.object({
  title: z.string(),
  environment: z.string(),
  runs: z.array(
    campaignRunSchema.pick({ number: true, title: true, experiment: true }),
  ),
  skipped: campaignPlanSchema.shape.skipped,
  /** The faults' durations together. Baselines and recoveries come on top. */
  faultSeconds: z.number(),
  /** Why the caller may not start it. */
  forbidden: z.string().optional(),
});
export type CampaignPreview = z.infer<typeof campaignPreviewSchema>;
