import { z } from 'zod';

const seconds = (usual: number): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(3600).default(usual);
const share = (usual: number): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(1).default(usual);

/** The thresholds of a drill: `chaos.drills` in the configuration, where each is explained. */
export const drillSettingsSchema = z.strictObject({
  sampleSeconds: z.number().min(0.25).max(2).default(1),
  maxSignalAgeSeconds: seconds(60),
  requestTimeoutSeconds: z.number().min(0.1).max(120).default(5),
  baseline: z
    .strictObject({
      seconds: seconds(60),
      minSuccessRate: share(0.99),
      minRequests: z.int().min(1).default(20),
    })
    .prefault({}),
  guards: z
    .strictObject({
      latencyFactor: z.number().min(1).default(10),
      latencyFloorMs: z.number().min(0).default(1000),
      latencySeconds: seconds(60),
      objectiveSeconds: seconds(3),
      objectiveErrorMargin: share(0.05),
      darkSeconds: seconds(10),
    })
    .prefault({}),
  removalSeconds: seconds(20),
  recovery: z
    .strictObject({
      maxSeconds: seconds(300),
      holdSeconds: seconds(15),
      tolerance: share(0.1),
      errorMargin: share(0.005),
      latencyMarginMs: z.number().min(0).default(20),
    })
    .prefault({}),
});

export type DrillSettings = z.infer<typeof drillSettingsSchema>;
