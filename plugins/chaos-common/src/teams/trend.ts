import { z } from 'zod';
import { groupRefSchema } from '../topology/references';

/** For how long a day's figures are kept. */
export const TREND_DAYS = 400;

export const trendQuerySchema = z.object({
  /** Without it, the whole catalog alone. */
  team: groupRefSchema.optional(),
  days: z.coerce.number().int().min(1).max(TREND_DAYS).default(90),
});

/** The last reading of a day in UTC. */
export const trendPointSchema = z.object({
  day: z.string(),
  services: z.number(),
  /** The mean of their scores. Null without a service. */
  score: z.number().nullable(),
  openFindings: z.number(),
});
export type TrendPoint = z.infer<typeof trendPointSchema>;

export const trendSchema = z.object({
  /** The first and the last day that was asked for. */
  from: z.string(),
  to: z.string(),
  lines: z.array(
    z.object({
      scope: z.enum(['team', 'parent', 'catalog']),
      /** It counts with the groups that were below it on each day. */
      group: z.string().optional(),
      /** The oldest first. A day on which nothing was recorded is left out. */
      points: z.array(trendPointSchema),
    }),
  ),
});
export type Trend = z.infer<typeof trendSchema>;
