import {
  Deployment,
  foundMetricSchema,
  readingSchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { storedServiceSchema } from '../../preflight/DrillSpec';

/** Logs reach their stores in batches. */
export const LOGS_SETTLE_MS = 2000;

const harmKind = z.enum(['errors', 'latency', 'down']);
const ofService = z.object({ service: z.string() });

/** What a drill leaves for its diagnosis, which any backend can then make. Times are epoch seconds. */
export const diagnosisInputSchema = z.object({
  /** From the baseline to the fault's removal. */
  period: z.object({ start: z.number(), end: z.number() }),
  injectedAt: z.number(),
  endedAt: z.number(),
  metrics: z.array(
    ofService.extend({
      name: z.string(),
      times: z.array(z.number()),
      values: z.array(z.number()),
      windowSeconds: z.number().optional(),
    }),
  ),
  usersHarm: z.object({ seconds: z.number(), kind: harmKind }).optional(),
  services: z.array(
    z.object({
      peer: z.object({
        service: storedServiceSchema,
        deployment: z.custom<Deployment>(
          value => ofService.safeParse(value).success,
        ),
      }),
      entryPoint: z.boolean(),
      harm: harmKind.optional(),
      metric: foundMetricSchema.optional(),
      /** Of those for which a rule may be proposed. */
      samples: z
        .object({
          windowSeconds: z.number(),
          points: z.array(
            z.object({
              at: z.number(),
              reading: readingSchema
                .pick({
                  requestRate: true,
                  errorRate: true,
                  p95Ms: true,
                  p99Ms: true,
                })
                .nullable(),
            }),
          ),
        })
        .optional(),
    }),
  ),
  /** Absent if they had not come by the drill's end. */
  logs: z
    .object({
      lines: z.array(ofService.extend({ at: z.number(), message: z.string() })),
      cutShort: z.array(z.string()),
    })
    .optional(),
  held: z
    .array(
      ofService.extend({
        name: z.string(),
        since: z.number(),
        seenAt: z.number(),
      }),
    )
    .optional(),
});
export type DiagnosisInput = z.infer<typeof diagnosisInputSchema>;
