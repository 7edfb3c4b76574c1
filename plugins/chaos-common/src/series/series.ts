import { z } from 'zod';
import { campaignPlanSchema, runMeasuresSchema } from '../campaigns/campaigns';
import { revisionSchema } from '../drills/api';
import { verdictSchema } from '../drills/report';
import { edgeTestSchema } from '../edges/edgeTests';
import { experimentSchema } from '../experiments/experiment';

/** The faults that have a strength to raise. */
export const GRADED_FAULT_TYPES = [
  'latency',
  'packet-loss',
  'http-error',
  'cpu-stress',
  'memory-pressure',
  'disk-fill',
] as const;
export type GradedFaultType = (typeof GRADED_FAULT_TYPES)[number];

/** All that a series' rule needs, frozen at its start. */
export const seriesPlanSchema = z.discriminatedUnion('kind', [
  campaignPlanSchema,
  z.object({
    kind: z.literal('dependencies'),
    experiments: z.array(experimentSchema),
    skipped: z.array(z.object({ dependency: z.string(), reason: z.string() })),
  }),
  z.object({
    kind: z.literal('gate'),
    /** What the pipeline has deployed, which each drill is told. */
    revision: z.string().optional(),
    experiments: z.array(experimentSchema),
    skipped: z.array(z.object({ title: z.string(), reason: z.string() })),
  }),
  z.object({
    kind: z.literal('breaking-point'),
    /** The weakest first. */
    experiments: z.array(experimentSchema),
  }),
]);
export type SeriesPlan = z.infer<typeof seriesPlanSchema>;

export const seriesStepSchema = z.object({
  title: z.string(),
  /** Absent where the drill could not be queued. */
  drillId: z.string().optional(),
  /** Null while it runs. */
  verdict: verdictSchema.nullable(),
  hypothesisHeld: z.boolean().nullable(),
  summary: z.string(),
  edges: z.array(edgeTestSchema).optional(),
  /** Only in a campaign. */
  measures: runMeasuresSchema.optional(),
});
export type SeriesStep = z.infer<typeof seriesStepSchema>;

/** Ordinary drills, run one after another on one person's authority. */
export const seriesSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** Absent for a campaign. */
  entityRef: z.string().optional(),
  environment: z.string(),
  state: z.enum(['running', 'finished', 'stopped']),
  /** What it found or, while it runs, what it is doing. */
  summary: z.string(),
  startedBy: z.string(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
  /** While it is set, no further drill is queued. */
  pause: z.object({ at: z.string(), message: z.string() }).optional(),
  resumedAt: z.string().optional(),
  /** Set from a stop until its drill has been cleaned up. */
  stopping: z.boolean().optional(),
  plan: seriesPlanSchema,
  steps: z.array(seriesStepSchema),
});
export type Series = z.infer<typeof seriesSchema>;

const subject = {
  entityRef: z.string().min(1).max(300),
  environment: z.string().max(253).optional(),
};

/** The body of `POST /series`. */
export const startSeriesSchema = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({ kind: z.literal('dependencies'), ...subject }),
    z.strictObject({
      kind: z.literal('gate'),
      ...subject,
      revision: revisionSchema.optional(),
    }),
    z.strictObject({
      kind: z.literal('breaking-point'),
      ...subject,
      faultType: z.enum(GRADED_FAULT_TYPES),
      dependency: z.string().max(253).optional(),
    }),
  ],
  { error: 'must be "dependencies", "breaking-point" or "gate"' },
);
export type StartSeriesRequest = z.infer<typeof startSeriesSchema>;

/** The reply to `GET /series`, newest first. */
export const seriesListSchema = z.object({
  items: z.array(seriesSchema),
});
export type SeriesList = z.infer<typeof seriesListSchema>;
