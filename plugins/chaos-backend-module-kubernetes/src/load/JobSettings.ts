import { z } from 'zod';

const texts = z.record(z.string(), z.coerce.string());

/** What a cluster may ask of the load's pods: `load.job` in an environment's configuration. */
export const jobSettingsSchema = z.strictObject({
  labels: texts.optional(),
  annotations: texts.optional(),
  imagePullSecrets: z.array(z.strictObject({ name: z.string() })).optional(),
  tolerations: z
    .array(
      z.strictObject({
        key: z.string().optional(),
        operator: z.enum(['Equal', 'Exists']).optional(),
        value: z.coerce.string().optional(),
        effect: z
          .enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute'])
          .optional(),
        tolerationSeconds: z.int().optional(),
      }),
    )
    .optional(),
  nodeSelector: texts.optional(),
  serviceAccountName: z.string().optional(),
  priorityClassName: z.string().optional(),
});

export type JobSettings = z.infer<typeof jobSettingsSchema>;
