import { z } from 'zod';

const standingSchema = z.object({
  services: z.number(),
  /** The mean of their resilience scores. Null without a service. */
  score: z.number().nullable(),
  cells: z.number(),
  coveredCells: z.number(),
  /** Those that it must fix, whichever team's drill found them. */
  openFindings: z.number(),
});
export type TeamFigures = z.infer<typeof standingSchema>;

/** The reply to `GET /standing?team=…`: a group together with every group below it. */
export const teamStandingSchema = z.object({
  total: standingSchema,
  /** Each of those groups that owns a service, by itself. */
  teams: z.array(standingSchema.extend({ owner: z.string() })),
  /** The riskiest first. */
  services: z.array(
    z.object({
      service: z.string(),
      entityRef: z.string(),
      owner: z.string(),
      /** Absent where the model gives it no place. */
      place: z.object({ rank: z.number(), risk: z.number() }).optional(),
      score: z.number(),
      cells: z.number(),
      coveredCells: z.number(),
    }),
  ),
});
export type TeamStanding = z.infer<typeof teamStandingSchema>;
