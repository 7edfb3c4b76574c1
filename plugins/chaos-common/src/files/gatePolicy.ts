import { z } from 'zod';
import { closedObject } from '../constraints/closedObject';
import { hypothesisSchema } from '../experiments/experiment';
import { durationSchema } from './durations';
import { serviceIdSchema } from './experimentFile';
import { versionSchema } from './writable';

const DAY_MS = 86_400_000;
const { minSuccessRate, maxP99Ms } = hypothesisSchema.shape;

/** What a gate requires, beyond a fresh pass and no open finding. */
export const gatePolicySchema = closedObject({
  $schema: z.string().optional(),
  version: versionSchema,
  requires: closedObject({
    softDependencies: z
      .boolean()
      .optional()
      .describe(
        'It survives the loss of each dependency that is not listed as hard.',
      ),
    oneReplica: z
      .boolean()
      .optional()
      .describe('It survives the loss of one replica, of several.'),
    experiments: z
      .array(z.string().min(1).max(200))
      .max(25)
      .optional()
      .describe("Files in the service's folder of experiments that must pass."),
  }).refine(
    ({ softDependencies, oneReplica, experiments = [] }) =>
      softDependencies || oneReplica || experiments.length > 0,
    'must ask for softDependencies, oneReplica or experiments',
  ),
  hardDependencies: z
    .array(serviceIdSchema)
    .max(500)
    .optional()
    .describe('Dependencies whose loss this policy does not ask about.'),
  minDurationSeconds: durationSchema(z.int().min(1).max(3600), 1000)
    .optional()
    .describe('The shortest loss that counts.'),
  hypothesis: closedObject({
    minSuccessRate: minSuccessRate.optional(),
    maxP99Ms: durationSchema(maxP99Ms.unwrap(), 1).optional(),
  })
    .optional()
    .describe(
      "The laxest hypothesis under which a loss counts. Without it, the constraints'.",
    ),
  countSweeps: z
    .boolean()
    .optional()
    .describe("Whether a sweep's few marked requests can show a loss."),
  maxAgeDays: durationSchema(z.number().positive().max(90), DAY_MS)
    .optional()
    .describe('How long a pass counts. Without it, 90 days.'),
});
export type GatePolicy = z.output<typeof gatePolicySchema>;
