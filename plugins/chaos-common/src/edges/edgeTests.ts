import { z } from 'zod';

/** What one drill showed at the dependent of one edge. */
export const edgeTestSchema = z.object({
  dependent: z.string(),
  dependency: z.string(),
  /** Whether the dependent kept to the hypothesis on the requests that met the fault. */
  held: z.boolean(),
  /** About how many of the dependent's requests met the fault. */
  requests: z.number(),
  /** The share of those that failed, beyond the baseline's failures. */
  failedShare: z.number(),
  p99Ms: z.number().nullable(),
  /** The figures as a sentence. */
  message: z.string(),
  /** Of the dependent's workload. */
  revision: z.string().optional(),
  /** Set on a pass once the dependent's workload has changed. */
  outdated: z.boolean().optional(),
});
export type EdgeTest = z.infer<typeof edgeTestSchema>;
