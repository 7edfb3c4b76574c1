import { z } from 'zod';
import { changeSchema } from '../drills/comparison';
import { drillSummarySchema } from '../drills/report';

const runSchema = drillSummarySchema.pick({
  id: true,
  verdict: true,
  hypothesisHeld: true,
  summary: true,
  endedAt: true,
});

/** The drill that showed a weakness, beside the one that closed its finding. */
export const findingProofSchema = z.object({
  before: runSchema,
  after: runSchema,
  changes: z.array(changeSchema),
});
export type FindingProof = z.infer<typeof findingProofSchema>;
