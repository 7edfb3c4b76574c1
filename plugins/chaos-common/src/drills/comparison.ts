import { z } from 'zod';

/** One figure in the previous run and in this one. */
export const changeSchema = z.object({
  label: z.string(),
  unit: z.enum(['share', 'ms', 'seconds']),
  before: z.number(),
  now: z.number(),
  /** `same` covers what is within the noise between runs. */
  trend: z.enum(['better', 'worse', 'same']),
});
export type Change = z.infer<typeof changeSchema>;

/** A drill beside the previous run of the same experiment that proved something. */
export const comparisonSchema = z.object({
  drillId: z.string(),
  at: z.string(),
  /** A sentence. */
  summary: z.string(),
  changes: z.array(changeSchema),
});
export type Comparison = z.infer<typeof comparisonSchema>;
