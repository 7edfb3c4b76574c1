import { z } from 'zod';
import { FAULT_TYPES } from '../faults/faults';
import { experimentSchema } from './experiment';

/** A generated experiment that can be run as it is. */
export const offerSchema = z.object({
  /** Such as "Cut checkout off from payment". */
  title: z.string(),
  /** Why it is worth running. */
  reason: z.string(),
  recommended: z.boolean(),
  runner: z.string(),
  experiment: experimentSchema,
});
export type Offer = z.infer<typeof offerSchema>;

/** A fault that is not offered, and why. */
export const unavailableFaultSchema = z.object({
  title: z.string(),
  faultType: z.enum(FAULT_TYPES),
  dependency: z.string().optional(),
  reason: z.string(),
});
export type UnavailableFault = z.infer<typeof unavailableFaultSchema>;

/** The reply to `GET /experiments?entityRef=…&environment=…`. */
export const offersSchema = z.object({
  service: z.string(),
  /** The environment that the offers are for. */
  environment: z.string().optional(),
  /** Every configured environment, with why the service cannot be drilled there, if so. */
  environments: z.array(
    z.object({
      name: z.string(),
      type: z.string(),
      problem: z.string().optional(),
    }),
  ),
  /** The recommended one first. */
  offers: z.array(offerSchema),
  unavailable: z.array(unavailableFaultSchema),
  /** Why nothing is offered, and what to do about it. */
  problem: z.string().optional(),
  /** Why the caller may not start these. */
  forbidden: z.string().optional(),
});
export type Offers = z.infer<typeof offersSchema>;

/** The reply to `GET /experiments/combined?entityRef=…&environment=…`. */
export const combinedOffersSchema = z.object({
  /** Those that a sweep found first. */
  offers: z.array(
    offerSchema.pick({ title: true, reason: true, experiment: true }),
  ),
});
export type CombinedOffers = z.infer<typeof combinedOffersSchema>;
