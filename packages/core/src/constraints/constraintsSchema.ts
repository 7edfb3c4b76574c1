import {
  FAULT_TYPES,
  faultSchema,
  FaultType,
  hypothesisSchema,
  RATE_PROFILES,
  replicaBoundSchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { boundsOf, Range, rangeSchema } from './Range';

const names = z.array(z.string().min(1).max(253)).max(10_000);

function valuesIn(range: Range): number[] {
  return typeof range === 'number' ? [range] : Object.values(range);
}

/** Ranges for a fault's numeric parameters, each within what the fault itself accepts. */
function parameterRanges(type: FaultType): z.ZodType<Record<string, Range>> {
  const shape: Record<string, z.ZodType> = faultSchema.options.find(
    option => option.shape.type.safeParse(type).success,
  )!.shape;
  const usual: Record<string, unknown> = faultSchema.safeParse({
    type,
    durationSeconds: 1,
  }).data ?? { durationSeconds: 1 };
  const numeric = Object.keys(usual).filter(
    name => typeof usual[name] === 'number',
  );
  const ranges = numeric.map(name => [
    name,
    rangeSchema
      .superRefine((range, context) => {
        const issue = valuesIn(range).flatMap(
          value => shape[name].safeParse(value).error?.issues ?? [],
        )[0];
        if (issue) context.addIssue(issue.message);
      })
      .optional(),
  ]);
  return z.strictObject(Object.fromEntries(ranges), {
    error: unknownKeyError(numeric),
  }) as z.ZodType<Record<string, Range>>;
}

function unknownKeyError(allowed: readonly string[]): z.core.$ZodErrorMap {
  return issue =>
    issue.code === 'unrecognized_keys'
      ? `${issue.keys.join(', ')} is not one of: ${allowed.join(', ')}`
      : undefined;
}

const faultsSchema = z.strictObject(
  Object.fromEntries(
    FAULT_TYPES.map(type => [type, parameterRanges(type).optional()]),
  ),
  {
    error: unknownKeyError(FAULT_TYPES),
  },
) as z.ZodType<Partial<Record<FaultType, Record<string, Range>>>>;

export const objectiveSchema = hypothesisSchema
  .pick({ minSuccessRate: true, maxP99Ms: true })
  .partial();
/** What a service promises its own callers. */
export type Objective = z.infer<typeof objectiveSchema>;

/** What any experiment may be. A list that is left out allows everything. */
export const constraintsSchema = z
  .strictObject({
    $schema: z.string().optional(),
    environments: names.optional(),
    namespaces: names.optional(),
    services: names.optional(),
    faults: faultsSchema.optional(),
    /** Of a generated fault that has no range of its own. */
    durationSeconds: z.int().min(1).max(3600).default(60),
    workloads: z
      .strictObject({
        /** Existing traffic, to which a drill adds nothing, is always allowed. */
        profiles: z
          .array(z.enum(RATE_PROFILES))
          .min(1)
          .default([...RATE_PROFILES]),
        rps: z.number().positive().max(10_000).default(10),
        maxRps: z.number().positive().max(10_000).default(100),
        allowWrites: z.boolean().default(false),
      })
      .prefault({}),
    blastRadius: z
      .strictObject({
        replicas: replicaBoundSchema.default({ count: 1 }),
        maxDurationSeconds: z.int().min(1).max(7200).default(300),
        maxErrorRate: rangeSchema
          .refine(
            range => valuesIn(range).every(value => value >= 0 && value <= 1),
            'must be a share from 0 to 1, such as 0.05 for 5%',
          )
          .default(0.5),
      })
      .prefault({}),
    hypothesis: hypothesisSchema.default({
      minSuccessRate: 0.99,
      maxP99Ms: 2000,
    }),
    objectives: z.record(z.string(), objectiveSchema).default({}),
  })
  .superRefine(
    ({ faults = {}, blastRadius: { maxDurationSeconds } }, context) => {
      for (const [type, { durationSeconds }] of Object.entries(faults)) {
        if (
          durationSeconds !== undefined &&
          Math.max(
            boundsOf(durationSeconds).min,
            ...valuesIn(durationSeconds),
          ) > maxDurationSeconds
        ) {
          context.addIssue({
            code: 'custom',
            path: ['faults', type, 'durationSeconds'],
            message: `must be at most blastRadius.maxDurationSeconds, which is ${maxDurationSeconds}`,
          });
        }
      }
    },
  );

export type Constraints = z.infer<typeof constraintsSchema>;
