import { z } from 'zod';
import { closedObject } from '../constraints/closedObject';
import {
  BlastRadius,
  blastRadiusSchema,
  Experiment,
  experimentSchema,
  ExperimentStep,
  experimentStepSchema,
  Hypothesis,
  hypothesisSchema,
  MAX_RPS,
  MAX_STEPS,
  Workload,
  workloadSchema,
} from '../experiments/experiment';
import { Fault, FAULT_TYPES, faultSchema, FaultType } from '../faults/faults';
import { versionSchema, writable } from './writable';

export type WrittenFault = Partial<Fault> & { type: FaultType };

export interface WrittenStep
  extends Partial<Omit<ExperimentStep, 'target' | 'fault'>> {
  target: Experiment['target'];
  fault: WrittenFault;
}

/** An experiment of which only the target and the fault, or else the steps, must be given. */
export interface ExperimentFile
  extends Partial<Pick<WrittenStep, 'target' | 'fault'>> {
  version?: 1 | '1';
  description?: string;
  steps?: WrittenStep[];
  workload?: Partial<Workload>;
  hypothesis?: Partial<Hypothesis>;
  blastRadius?: Partial<BlastRadius>;
  runner?: string;
}

export const serviceIdSchema = z.string().trim().toLowerCase().min(1).max(253);

const target = z.union(
  [
    serviceIdSchema.transform(service => ({ service })),
    closedObject({
      service: serviceIdSchema,
      dependency: serviceIdSchema.optional(),
    }),
  ],
  { error: "must be a service's name, or { service, dependency }" },
);

const TYPES = [...FAULT_TYPES, 'sweep'];
const error = `must be one of: ${TYPES.join(', ')}`;
const [firstFault, ...otherFaults] = faultSchema.options.map(
  ({ shape: { type, ...parameters } }) =>
    closedObject({ type, ...writable(parameters) }),
);
const fault = z.union(
  [
    z.enum(TYPES, { error }).transform(type => ({ type })),
    z.discriminatedUnion('type', [firstFault, ...otherFaults], { error }),
  ],
  { error },
);

export const experimentFileSchema = closedObject({
  $schema: z.string().optional(),
  version: versionSchema,
  description: z
    .string()
    .max(500)
    .optional()
    .describe('Why it is worth running. The Chaos tab shows it.'),
  target: target
    .optional()
    .describe('A service, or its calls to one dependency.'),
  fault: fault.optional().describe('A type, or a type with its parameters.'),
  steps: z
    .array(
      closedObject({ ...writable(experimentStepSchema.shape), target, fault }),
    )
    .min(1)
    .max(MAX_STEPS)
    .optional()
    .describe('Several faults, in place of target and fault.'),
  workload: closedObject(writable(workloadSchema.shape))
    .optional()
    .describe('The load that the drill sends.'),
  hypothesis: closedObject(writable(hypothesisSchema.shape))
    .optional()
    .describe('What must stay true. It replaces the usual hypothesis.'),
  blastRadius: closedObject(writable(blastRadiusSchema.shape))
    .optional()
    .describe('Where it runs, and the most harm that it may do.'),
  runner: z.string().min(1).max(253).optional(),
}).superRefine((file, context) => {
  for (const field of ['target', 'fault'] as const)
    if (!file[field] === !file.steps)
      context.addIssue({
        code: 'custom',
        path: [field],
        message: file.steps
          ? 'cannot stand beside steps. Make it a step'
          : 'is missing. An experiment needs a target and a fault, or else steps',
      });
}) as unknown as z.ZodType<ExperimentFile, ExperimentFile>;

export function writtenStepsOf(file: ExperimentFile): WrittenStep[] {
  return file.steps ?? [{ target: file.target!, fault: file.fault! }];
}

/** What the flags of `drill run` set, over a file or an offer. */
export const overridesSchema = z.strictObject({
  delayMs: z.int().min(1).max(60_000).optional(),
  durationSeconds: z.int().min(1).max(3600).optional(),
  rps: z.number().positive().max(MAX_RPS).optional(),
  /** Such as `/cart`, `POST /checkout` or `frontend GET /cart`. */
  routes: z.array(z.string().max(2300)).min(1).max(50).optional(),
});
export type Overrides = z.infer<typeof overridesSchema>;

/** The reply to `GET /experiment-files?entityRef=…&environment=…`. */
export const experimentFolderSchema = z.object({
  /** As the annotation gives it. Absent where the entity points at none. */
  folder: z.string().optional(),
  /** Why the folder could not be read. */
  problem: z.string().optional(),
  files: z.array(
    z.object({
      name: z.string(),
      description: z.string().optional(),
      title: z.string().optional(),
      /** With all that the file left out. */
      experiment: experimentSchema.optional(),
      /** Why there is none, with the line and the field. */
      problem: z.string().optional(),
      /** Why the caller may not start it. */
      forbidden: z.string().optional(),
    }),
  ),
});
export type ExperimentFolder = z.infer<typeof experimentFolderSchema>;
