import { z } from 'zod';

/** What each run of a campaign can give a number for. */
export const CAMPAIGN_MEASURES = [
  'usable',
  'hypothesis-held',
  'error-rate',
  'p99',
  'time-to-recover',
  'time-to-detect',
  'time-to-alert',
  'detector-f1',
  'alert-f1',
  'root-cause',
] as const;
export type CampaignMeasure = (typeof CAMPAIGN_MEASURES)[number];

export const effectSizeSchema = z.enum([
  'negligible',
  'small',
  'medium',
  'large',
]);
export type EffectSize = z.infer<typeof effectSizeSchema>;

export const estimateSchema = z.object({
  value: z.number(),
  /** The 95% percentile bootstrap interval. Null where a sample has only one value. */
  interval: z.tuple([z.number(), z.number()]).nullable(),
});
export type Estimate = z.infer<typeof estimateSchema>;

/** Positive figures mean that the second sample is the higher. */
export const sampleTestSchema = z.object({
  first: estimateSchema,
  second: estimateSchema,
  difference: estimateSchema,
  /** Of the second sample. */
  u: z.number(),
  method: z.enum(['exact', 'asymptotic']),
  /** Two-sided. */
  p: z.number(),
  cliffsDelta: estimateSchema,
  effect: effectSizeSchema,
});
export type SampleTest = z.infer<typeof sampleTestSchema>;

export const measureComparisonSchema = z.object({
  measure: z.enum(CAMPAIGN_MEASURES),
  label: z.string(),
  unit: z.enum(['share', 'ms', 'seconds', 'score']),
  centre: z.enum(['mean', 'median']),
  better: z.enum(['higher', 'lower']),
  /** Of the first campaign's runs and of the second's, leaving out runs where it is unknown. */
  values: z.tuple([z.array(z.number()), z.array(z.number())]),
  /** Null where a campaign has no value. */
  test: sampleTestSchema
    .extend({ correctedP: z.number(), significant: z.boolean() })
    .nullable(),
});
export type MeasureComparison = z.infer<typeof measureComparisonSchema>;

/** The reply to `GET /campaigns/:id/comparison`. */
export const campaignComparisonSchema = z.object({
  campaigns: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      entropyBits: z.number().nullable(),
    }),
  ),
  seed: z.number(),
  alpha: z.number(),
  /** The number of tests, by which each p is multiplied. */
  tests: z.number(),
  measures: z.array(measureComparisonSchema),
  /** What a reader should know before trusting it. */
  caveats: z.array(z.string()),
});
export type CampaignComparison = z.infer<typeof campaignComparisonSchema>;
