import { z } from 'zod';
import {
  experimentSchema,
  MAX_SEED,
  RATE_PROFILES,
} from '../experiments/experiment';
import { FAULT_TYPES } from '../faults/faults';
import { groupRefSchema } from '../topology/references';
import { CAMPAIGN_MEASURES } from './campaignComparison';

export const MAX_CAMPAIGN_RUNS = 250;
export const MAX_CAMPAIGN_SERVICES = 25;
export const MAX_CAMPAIGN_REPEATS = 30;

const ref = z.string().min(1).max(300);
const seed = z.int().min(0).max(MAX_SEED).default(0);
const campaignId = z.uuid({ error: "must be a campaign's id" });
const environment = z.string().min(1).max(253).optional();

const sourceSchema = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      kind: z.literal('plan'),
      count: z.int().min(1).max(MAX_CAMPAIGN_RUNS),
      owner: ref.optional(),
      system: ref.optional(),
      entityRef: ref.optional(),
      environment,
      seed,
    }),
    z.strictObject({
      kind: z.literal('matrix'),
      faults: z.array(z.enum(FAULT_TYPES)).min(1).max(FAULT_TYPES.length),
      /** Entity references. A bare name is a component's. */
      services: z.array(ref).min(1).max(MAX_CAMPAIGN_SERVICES),
      workloads: z
        .array(z.enum(RATE_PROFILES))
        .min(1)
        .max(RATE_PROFILES.length)
        .default(['steady']),
      repeats: z.int().min(1).max(MAX_CAMPAIGN_REPEATS).default(1),
      environment,
      seed,
    }),
    z.strictObject({
      kind: z.literal('list'),
      experiments: z.array(experimentSchema).min(1).max(MAX_CAMPAIGN_RUNS),
    }),
    z.strictObject({ kind: z.literal('repeat'), campaignId }),
  ],
  { error: 'must be "plan", "matrix", "list" or "repeat"' },
);
export type CampaignSource = z.infer<typeof sourceSchema>;

/** The body of `POST /campaigns` and of `POST /campaign-previews`. */
export const startCampaignSchema = z.strictObject({
  title: z.string().trim().min(1).max(200).optional(),
  source: sourceSchema,
});
export type StartCampaignRequest = z.infer<typeof startCampaignSchema>;

/** The query of `GET /campaigns`. */
export const campaignQuerySchema = z.object({
  /** Only those of the services of this group, and of the groups below it. */
  team: groupRefSchema.optional(),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(50).default(10),
});
export type CampaignQuery = Partial<z.infer<typeof campaignQuerySchema>>;

/** The query of `GET /campaigns/:id/comparison`. */
export const campaignComparisonQuerySchema = z.object({
  with: campaignId,
  seed: z.coerce.number().int().min(0).max(MAX_SEED).default(0),
  /** Separated by commas. Fewer measures need less correction. */
  measures: z
    .string()
    .max(500)
    .transform(list => list.split(',').map(name => name.trim()))
    .pipe(z.array(z.enum(CAMPAIGN_MEASURES)))
    .optional(),
});
