import { z } from 'zod';

export const MAX_STEPS = 12;
const MAX_SENTENCE = 400;

const name = z.string().min(1).max(253);
// The API does not enforce lengths, and a wordy sentence is no reason to pay for another attempt.
const sentence = z
  .string()
  .trim()
  .min(1)
  .transform(text => text.replace(/\p{C}/gu, ' ').slice(0, MAX_SENTENCE));

/** The shape of a draft. Whether its names and numbers are allowed is judged afterwards. */
export const draftShape = z.strictObject({
  chain: z.strictObject({
    fault: name,
    steps: z
      .array(
        z.strictObject({ dependency: name, dependent: name, effect: sentence }),
      )
      .max(MAX_STEPS),
    symptom: z.strictObject({ service: name, description: sentence }),
  }),
  experiment: z.strictObject({
    service: name,
    dependency: name.nullable(),
    // Numbers alone, so that no text of a model's reaches a cluster.
    fault: z.object({ type: name }).catchall(z.number()),
    workload: z.strictObject({ profile: name, rps: z.number() }),
  }),
});

/** What a proposer writes: first its reasoning, then its choices. The rest of an experiment is ours. */
export type Draft = z.infer<typeof draftShape>;
