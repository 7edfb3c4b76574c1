import { z } from 'zod';
import { faultSchema } from '../faults/faults';

const name = z.string().min(1).max(253);
const share = z.number().min(0).max(1);

export const requestSchema = z.strictObject({
  /** The service that receives it. The environment, never the experiment, knows its address. */
  service: name,
  method: z
    .enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'])
    .default('GET'),
  path: z
    .string()
    .max(2000)
    .regex(
      /^\/(?!\/)[!-[\]-~]*$/,
      'must start with one slash, and be URL-encoded',
    ),
  /** Sent as JSON. */
  body: z.string().max(8192).optional(),
  /** Without it, any status below 400 counts as success. */
  expectedStatus: z.int().min(100).max(599).optional(),
  weight: z.number().positive().max(1000).default(1),
  /** The name of a set of headers in the backend's configuration, which keeps their values. */
  headerSet: name.optional(),
});

/** The shapes that a drill's own load can take while the fault is live. */
export const RATE_PROFILES = [
  'steady',
  'spike',
  'sawtooth',
  'adversarial',
] as const;
export const MAX_RPS = 10_000;
export const MAX_SEED = 2 ** 32 - 1;

export const workloadSchema = z.strictObject({
  /** `existing` sends nothing, and relies on traffic that is already there. */
  profile: z.enum([...RATE_PROFILES, 'existing']).default('steady'),
  /** The normal rate, at which the baseline and the recovery run. */
  rps: z.number().min(0).max(MAX_RPS),
  /** The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling. */
  peakRps: z.number().positive().max(MAX_RPS).optional(),
  /** The same seed gives the same rates. Without one, `steady` is flat and the others use 0. */
  seed: z.int().min(0).max(MAX_SEED).optional(),
  requests: z.array(requestSchema).max(50),
});

/** Bounds that must hold at the target's callers and at the entry points. */
export const hypothesisSchema = z.strictObject({
  minSuccessRate: z.number().gt(0).lt(1),
  maxP95Ms: z.number().positive().optional(),
  maxP99Ms: z.number().positive().optional(),
  /** Successful requests per second, as a share of the baseline's. */
  minThroughputShare: share.optional(),
  /** Messages waiting, where the signals report them. */
  maxQueueLag: z.number().min(0).optional(),
  /** How soon after the fault a consumer's backlog must be gone. Without it, 60. */
  maxDrainSeconds: z.number().positive().max(3600).optional(),
});

export const replicaBoundSchema = z.union(
  [
    z.strictObject({ percent: z.number().gt(0).max(100) }),
    z.strictObject({ count: z.int().min(1).max(1000) }),
    z.literal('all'),
  ],
  { error: 'must be { percent: 1 to 100 }, { count: 1 or more } or "all"' },
);

export const blastRadiusSchema = z.strictObject({
  environment: name,
  namespace: name,
  replicas: replicaBoundSchema,
  maxDurationSeconds: z.int().min(1).max(7200),
  /** The error budget: the drill is aborted when a larger share of users' requests fails. */
  maxErrorRate: share,
});

export const experimentSchema = z.strictObject({
  /** Service ids. With a dependency, the fault is on that edge. */
  target: z.strictObject({ service: name, dependency: name.optional() }),
  fault: faultSchema,
  workload: workloadSchema,
  hypothesis: hypothesisSchema,
  blastRadius: blastRadiusSchema,
  /** Without it, the environment's first runner that can do the fault. */
  runner: name.optional(),
});

export type RateProfile = (typeof RATE_PROFILES)[number];
export type WorkloadRequest = z.infer<typeof requestSchema>;
export type Workload = z.infer<typeof workloadSchema>;
export type Hypothesis = z.infer<typeof hypothesisSchema>;
export type ReplicaBound = z.infer<typeof replicaBoundSchema>;
export type BlastRadius = z.infer<typeof blastRadiusSchema>;
export type Experiment = z.infer<typeof experimentSchema>;
