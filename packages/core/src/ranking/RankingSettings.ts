import { z } from 'zod';

const weight = z.number().min(0).max(1);

const schema = z.object({
  asyncWeight: weight.positive().default(0.5),
  alpha: weight.optional(),
  beta: weight.optional(),
  decayLambda: z.number().positive().default(0.1),
  burstWindowMinutes: z.number().min(0).default(5),
  minCallFrequency: z.number().min(0).default(10),
});

/** `asyncWeight` applies to both models, the rest to `chaosrank`. Of `alpha` and `beta`, one is enough. */
export type RankingSettings = z.input<typeof schema>;
export type CompleteSettings = Required<z.output<typeof schema>>;

/** Fills in the defaults. Throws a RangeError whose message begins with the field at fault. */
export function completeSettings(
  settings: RankingSettings = {},
): CompleteSettings {
  const { data, error } = schema.safeParse(settings);
  if (error) {
    const [{ path, message }] = error.issues;
    throw new RangeError(`${path.join('.')} is out of range. ${message}`);
  }
  const alpha = data.alpha ?? (data.beta === undefined ? 0.6 : 1 - data.beta);
  const beta = data.beta ?? 1 - alpha;
  if (Math.abs(alpha + beta - 1) > 1e-6) {
    throw new RangeError(
      `alpha and beta must add up to 1, but are ${alpha} and ${beta}`,
    );
  }
  return { ...data, alpha, beta };
}
