import { z } from 'zod';
import {
  hypothesisSchema,
  MAX_RPS,
  RATE_PROFILES,
  replicaBoundSchema,
} from '../experiments/experiment';
import { asMix, MAX_REQUESTS, requestSchema } from '../experiments/requests';
import { closedObject } from './closedObject';
import { faultsSchema, rangeOf } from './faultsSchema';

const SHARE = 'must be a share from 0 to 1, such as 0.05 for 5%';

export const namesSchema = z
  .array(z.string().trim().min(1).max(253))
  .max(10_000);
export const profilesSchema = z
  .array(
    z.enum(RATE_PROFILES, {
      error: `must be one of: ${RATE_PROFILES.join(', ')}`,
    }),
  )
  .min(1);
export const rateSchema = z.number().positive().max(MAX_RPS);
export const shareSchema = z
  .number({ error: SHARE })
  .min(0, SHARE)
  .max(1, SHARE);
export const maxDurationSchema = z.int().min(1).max(7200);

export const objectiveSchema = closedObject(
  hypothesisSchema.pick({ minSuccessRate: true, maxP99Ms: true }).partial()
    .shape,
);
/** What a service promises its own callers. */
export type Objective = z.infer<typeof objectiveSchema>;

/** A service's id is in lower case. */
function byServiceId<Value>(
  record: Record<string, Value>,
): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(record).map(([id, value]) => [id.toLowerCase(), value]),
  );
}

const workloadsSchema = closedObject({
  profiles: profilesSchema
    .default([...RATE_PROFILES])
    .describe(
      'Existing traffic, to which a drill adds nothing, is always allowed.',
    ),
  rps: rateSchema
    .default(10)
    .describe(
      'The normal rate of a generated workload, in requests per second.',
    ),
  maxRps: rateSchema.default(100).describe('The ceiling of every profile.'),
  allowWrites: z
    .boolean()
    .default(false)
    .describe('Whether requests may be other than GET, HEAD and gRPC reads.'),
  requests: z
    .record(
      z.string(),
      asMix(
        z
          .array(
            closedObject(requestSchema.shape).overwrite(request => ({
              ...request,
              service: request.service.toLowerCase(),
            })),
          )
          .min(1)
          .max(MAX_REQUESTS),
      ),
    )
    .overwrite(byServiceId)
    .optional()
    .describe(
      'By target service, the requests to send where no trace shows one. One with the path of a traced request replaces it. A list with a journey or a script replaces them all.',
    ),
});

const blastRadiusSchema = closedObject({
  replicas: replicaBoundSchema.default({ count: 1 }),
  maxDurationSeconds: maxDurationSchema.default(300),
  maxErrorRate: rangeOf(shareSchema)
    .default(0.5)
    .describe(
      "The share of users' requests that may fail before a drill is aborted.",
    ),
});

/** Each field by itself. The rules that span two fields are checked where it is read. */
export const constraintsDocumentSchema = closedObject({
  $schema: z.string().optional(),
  environments: namesSchema
    .optional()
    .describe('Names under chaos.environments. Left out, all are allowed.'),
  namespaces: namesSchema
    .optional()
    .describe('Left out, all that an environment lists are allowed.'),
  // A service's id is in lower case.
  services: namesSchema
    .overwrite(ids => ids.map(id => id.toLowerCase()))
    .optional()
    .describe('The services that may be targets. Left out, all may.'),
  faults: faultsSchema
    .optional()
    .describe(
      'The faults allowed, with ranges for their parameters. Left out, all are allowed.',
    ),
  durationSeconds: z
    .int()
    .min(1)
    .max(3600)
    .default(60)
    .describe('Of a generated fault that has no range of its own.'),
  workloads: workloadsSchema.prefault({}),
  blastRadius: blastRadiusSchema
    .prefault({})
    .describe('The largest that an experiment may declare.'),
  hypothesis: closedObject(hypothesisSchema.shape)
    .default({ minSuccessRate: 0.99, maxP99Ms: 2000 })
    .describe('Of generated experiments.'),
  objectives: z
    .record(z.string(), objectiveSchema)
    .overwrite(byServiceId)
    .default({})
    .describe('By service, what it promises its own callers.'),
});
