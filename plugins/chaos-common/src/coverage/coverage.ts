import { z } from 'zod';
import {
  experimentSchema,
  MAX_SEED,
  RATE_PROFILES,
} from '../experiments/experiment';
import { FAULT_TYPES } from '../faults/faults';
import { entityRefSchema } from '../topology/references';

/** One combination of service, fault and workload profile. */
export const cellSchema = z.object({
  service: z.string(),
  fault: z.enum(FAULT_TYPES),
  profile: z.enum(RATE_PROFILES),
});
export type Cell = z.infer<typeof cellSchema>;

/** How evenly drills are spread over the cells. */
export const entropySchema = z.object({
  /** −Σ p log₂ p, where p is a cell's share of the drills. */
  bits: z.number(),
  /** With every cell drilled equally often. */
  maxBits: z.number(),
  cells: z.number(),
  coveredCells: z.number(),
  drills: z.number(),
});
export type Entropy = z.infer<typeof entropySchema>;

export const coverageRowSchema = z.object({
  service: z.string(),
  entityRef: z.string(),
  risk: z.number(),
  /** Only the cells that apply to the service and that its constraints allow. */
  cells: z.array(
    cellSchema
      .omit({ service: true })
      .extend({ drills: z.number(), lastPassed: z.boolean().optional() }),
  ),
});
export type CoverageRow = z.infer<typeof coverageRowSchema>;

export const coverageQuerySchema = z.object({
  owner: z.string().max(300).optional(),
  system: z.string().max(300).optional(),
  entityRef: entityRefSchema.optional(),
  /** Only drills there count, and a plan is made for it. */
  environment: z.string().max(253).optional(),
});
export type CoverageQuery = z.infer<typeof coverageQuerySchema>;

export const planQuerySchema = coverageQuerySchema.extend({
  count: z.coerce.number().int().min(1).max(500).default(10),
  seed: z.coerce.number().int().min(0).max(MAX_SEED).default(0),
});
export type PlanQuery = z.infer<typeof planQuerySchema>;

/** The reply to `GET /coverage`. */
export const coverageSchema = z.object({
  entropy: entropySchema,
  /** The riskiest first. */
  rows: z.array(coverageRowSchema),
  /** Less risky services that match the filter, beyond the limit on rows. */
  servicesLeftOut: z.number(),
});
export type Coverage = z.infer<typeof coverageSchema>;

export const plannedExperimentSchema = z.object({
  cell: cellSchema,
  entityRef: z.string(),
  title: z.string(),
  /** Why it comes next. */
  reason: z.string(),
  experiment: experimentSchema,
});
export type PlannedExperiment = z.infer<typeof plannedExperimentSchema>;

/** The reply to `GET /plan`. */
export const planSchema = z.object({
  seed: z.number(),
  items: z.array(plannedExperimentSchema),
  /** Services that came up, but cannot be drilled now. */
  skipped: z.array(z.object({ service: z.string(), reason: z.string() })),
});
export type Plan = z.infer<typeof planSchema>;
