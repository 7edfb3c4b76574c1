import { z } from 'zod';
import { replicaBoundSchema } from '../experiments/experiment';
import { FAULT_TYPES } from '../faults/faults';

/** One allowed number, or bounds with the value that generated experiments usually take. */
export const rangeSchema = z.union([
  z.number(),
  z.object({
    min: z.number().optional(),
    max: z.number().optional(),
    default: z.number().optional(),
  }),
]);
export type Range = z.infer<typeof rangeSchema>;

/** A team's tighter bounds for one service. What it leaves out stays as the platform team set it. */
export const narrowingSchema = z.object({
  environments: z.array(z.string()).optional(),
  namespaces: z.array(z.string()).optional(),
  faults: z
    .partialRecord(z.enum(FAULT_TYPES), z.record(z.string(), rangeSchema))
    .optional(),
  workloads: z
    .object({
      profiles: z.array(z.string()).optional(),
      maxRps: z.number().optional(),
      allowWrites: z.boolean().optional(),
    })
    .optional(),
  blastRadius: z
    .object({
      replicas: replicaBoundSchema.optional(),
      maxDurationSeconds: z.number().optional(),
      maxErrorRate: z.number().optional(),
    })
    .optional(),
});
export type Narrowing = z.infer<typeof narrowingSchema>;

/** The platform team's constraints, with nothing left to a default. */
export const platformLimitsSchema = z.object({
  environments: z.array(z.string()),
  faults: z.partialRecord(
    z.enum(FAULT_TYPES),
    z.record(z.string(), z.object({ min: z.number(), max: z.number() })),
  ),
  workloads: narrowingSchema.shape.workloads.unwrap().required(),
  blastRadius: narrowingSchema.shape.blastRadius.unwrap().required(),
});
export type PlatformLimits = z.infer<typeof platformLimitsSchema>;

/** The reply to `GET` and `PUT /constraints?entityRef=…`. */
export const serviceConstraintsSchema = z.object({
  platform: platformLimitsSchema,
  narrowing: narrowingSchema,
  /** A `PUT` gives the revision that it read, so that it cannot undo a change that it never saw. */
  revision: z.number(),
  updatedBy: z.string().optional(),
  updatedAt: z.string().optional(),
  /** Why the caller may not change it. */
  forbidden: z.string().optional(),
});
export type ServiceConstraints = z.infer<typeof serviceConstraintsSchema>;
