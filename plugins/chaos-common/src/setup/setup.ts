import { z } from 'zod';
import { checkSchema } from '../environments/types';
import { signalDiscoverySchema } from '../signals/discovery';

export const setupCheckSchema = checkSchema.extend({
  /** Set where drills can run although this check fails. */
  optional: z.boolean().optional(),
  /** Set where something is configured but does not work, as against not being configured. */
  broken: z.boolean().optional(),
});
export type SetupCheck = z.infer<typeof setupCheckSchema>;

export const setupGroupSchema = z.object({
  title: z.string(),
  checks: z.array(setupCheckSchema),
  /** Set in an environment's group. */
  environment: z.string().optional(),
  /** What its source has for the services that were tried. */
  signals: signalDiscoverySchema.optional(),
});
export type SetupGroup = z.infer<typeof setupGroupSchema>;

/** The reply to `GET /setup`. */
export const setupReportSchema = z.object({
  /** ISO 8601. */
  checkedAt: z.string(),
  /** The portal, the ranking's sources, and then each environment. */
  groups: z.array(setupGroupSchema),
  /** The first failed check that is not optional, and the title of its group. */
  next: z.object({ group: z.string(), check: setupCheckSchema }).optional(),
});
export type SetupReport = z.infer<typeof setupReportSchema>;
