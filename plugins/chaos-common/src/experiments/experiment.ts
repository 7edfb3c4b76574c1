import { z } from 'zod';
import { failureDomainSchema } from '../environments/failureDomain';
import { faultSchema } from '../faults/faults';
import { mixSchema } from './requests';

const name = z.string().min(1).max(253);
const share = z.number().min(0).max(1);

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
  requests: mixSchema,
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

export const MAX_STEPS = 20;
const LONGEST_SEQUENCE_SECONDS = 3600;

const targetSchema = z.strictObject({
  service: name,
  dependency: name.optional(),
});

export const experimentStepSchema = z.strictObject({
  target: targetSchema,
  fault: faultSchema,
  /** Counted from when the first step's fault is live. */
  startAfterSeconds: z.int().min(0).max(LONGEST_SEQUENCE_SECONDS).default(0),
  /** No more than the blast radius allows, which is the default. */
  replicas: replicaBoundSchema.optional(),
  /** The fault takes all of the target's replicas in this node or zone, and no others. */
  domain: failureDomainSchema.optional(),
  /** For a target outside the blast radius's namespace. */
  namespace: name.optional(),
  /** Without it, the experiment's. */
  runner: name.optional(),
});
export type ExperimentStep = z.infer<typeof experimentStepSchema>;

const wholeSchema = z.strictObject({
  /** Service ids. With a dependency, the fault is on that edge. Needed unless there are `steps`, and then the first one's. */
  target: targetSchema,
  /** Needed unless there are `steps`, and then the first one's. */
  fault: faultSchema,
  /** Several faults, in the order in which they start. They may overlap. */
  steps: z.array(experimentStepSchema).min(1).max(MAX_STEPS).optional(),
  workload: workloadSchema,
  hypothesis: hypothesisSchema,
  blastRadius: blastRadiusSchema,
  /** Without it, the environment's first runner that can do the fault. */
  runner: name.optional(),
});
const writtenSchema = wholeSchema.partial({ target: true, fault: true });

/** In an experiment with `steps`, `target` and `fault` repeat the first. */
export interface Experiment extends z.output<typeof wholeSchema> {}
/** An experiment as it may be written. */
export interface ExperimentInput extends z.input<typeof writtenSchema> {}

function withFirstStep(
  written: z.output<typeof writtenSchema>,
  context: z.RefinementCtx,
): z.input<typeof wholeSchema> {
  const { steps } = written;
  if (!steps) return written as Experiment;
  const refuse = (path: PropertyKey[], message: string): void =>
    context.addIssue({ code: 'custom', path, message });
  const { target, fault } = steps[0];
  for (const [field, first] of [
    ['target', target],
    ['fault', fault],
  ] as const)
    if (JSON.stringify(written[field] ?? first) !== JSON.stringify(first))
      refuse([field], "must be left out, or be the first step's");
  steps.forEach(({ startAfterSeconds: start, fault: own }, index) => {
    const path = ['steps', index, 'startAfterSeconds'];
    if (index === 0 && start > 0) refuse(path, 'must be 0 in the first step');
    if (index > 0 && start < steps[index - 1].startAfterSeconds)
      refuse(path, 'must not be less than in the step before it');
    if (start + own.durationSeconds > LONGEST_SEQUENCE_SECONDS)
      refuse(path, `must let the step end by ${LONGEST_SEQUENCE_SECONDS} s`);
  });
  return { ...written, target, fault };
}

export const experimentSchema: z.ZodType<Experiment, ExperimentInput> =
  writtenSchema.transform(withFirstStep).pipe(wholeSchema);

export type RateProfile = (typeof RATE_PROFILES)[number];
export type Workload = z.infer<typeof workloadSchema>;
export type Hypothesis = z.infer<typeof hypothesisSchema>;
export type ReplicaBound = z.infer<typeof replicaBoundSchema>;
export type BlastRadius = z.infer<typeof blastRadiusSchema>;
