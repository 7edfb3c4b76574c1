import { z } from 'zod';
import { edgeTestSchema } from '../edges/edgeTests';
import { edgeStrengthSchema } from '../topology/types';
import { findingSchema } from './findings';

/** The latest pass of one fault on one target. */
export const passSchema = z.object({
  drillId: z.string(),
  dependency: z.string().optional(),
  environment: z.string(),
  faultType: z.string(),
  at: z.string(),
  /** Why it no longer counts, as a clause. */
  stale: z.string().optional(),
});
export type Pass = z.infer<typeof passSchema>;

/** An edge, with the drill on which its strength rests or, while it is untested, the latest one. */
export const testedEdgeSchema = z.object({
  dependent: z.string(),
  dependency: z.string(),
  /** Of the service at the other end. */
  entityRef: z.string().optional(),
  strength: edgeStrengthSchema,
  test: edgeTestSchema
    .extend({
      drillId: z.string(),
      /** The drilled entity, under which the report is. */
      entityRef: z.string().optional(),
      faultType: z.string(),
      environment: z.string(),
      at: z.string(),
    })
    .optional(),
});
export type TestedEdge = z.infer<typeof testedEdgeSchema>;

export const resilienceScoreSchema = z.object({
  /** From 0 to 100. */
  value: z.number(),
  /** What it rests on, a sentence each. */
  details: z.array(z.string()),
});
export type ResilienceScore = z.infer<typeof resilienceScoreSchema>;

/** One line of the gate's checklist. */
export const gateRequirementSchema = z.object({
  /** Such as "Survives the loss of payment". */
  title: z.string(),
  /** `missing` and `failed` shut the gate. */
  status: z.enum(['met', 'excused', 'missing', 'failed']),
  detail: z.string(),
  /** The drill that `detail` speaks of. */
  drillId: z.string().optional(),
  /** The entities whose policies ask for it. Every gate asks for those with none. */
  requiredBy: z.array(z.string()),
  /** Whether a drill could meet it. */
  canRun: z.boolean(),
});
export type GateRequirement = z.infer<typeof gateRequirementSchema>;

/** The reply to `GET /gate?entityRef=…&environment=…`. */
export const gateSchema = z.object({
  entityRef: z.string(),
  passed: z.boolean(),
  /** Why not, a sentence each. */
  reasons: z.array(z.string()),
  /** Which policies it followed, or that there is none, as sentences. */
  basis: z.string(),
  policies: z.array(z.object({ entityRef: z.string(), file: z.string() })),
  requirements: z.array(gateRequirementSchema),
  /** The newest one that is fresh. */
  pass: passSchema.nullable(),
  openFindings: z.array(
    findingSchema.pick({
      id: true,
      title: true,
      environment: true,
      remedy: true,
    }),
  ),
});
export type Gate = z.infer<typeof gateSchema>;

/** The reply to `GET /resilience?entityRef=…`. */
export const resilienceSchema = z.object({
  service: z.string(),
  score: resilienceScoreSchema,
  gate: gateSchema,
  /** Newest first. */
  passes: z.array(passSchema),
  edges: z.array(testedEdgeSchema),
  /** Why the caller may not rerun, accept or start a series. */
  forbidden: z.string().optional(),
});
export type Resilience = z.infer<typeof resilienceSchema>;
