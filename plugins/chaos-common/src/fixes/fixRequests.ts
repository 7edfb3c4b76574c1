import { z } from 'zod';

export const fixRequestKindSchema = z.enum(['pull-request', 'issue']);

/** What the owner can ask for. `forbidden` says why the reader cannot. */
export const fixOfferSchema = z.object({
  kind: fixRequestKindSchema,
  title: z.string(),
  forbidden: z.string().optional(),
});
export type FixOffer = z.infer<typeof fixOfferSchema>;

/** Why there is no request, with what to apply by hand. */
const byHandSchema = z.object({
  reason: z.string(),
  patch: z.string().optional(),
});
export type FixByHand = z.infer<typeof byHandSchema>;

/** What would be opened. */
const proposalSchema = z.object({
  kind: fixRequestKindSchema,
  title: z.string(),
  /** In Markdown. */
  body: z.string(),
  /** The repository's page. */
  repository: z.string(),
  /** The branch that a pull request is for. */
  base: z.string().optional(),
  patch: z.string().optional(),
  /** Stands for all that would be written. */
  digest: z.string(),
  /** Whether Faultline could rerun a drill by itself once the change has rolled out. */
  canRerun: z.boolean(),
});
export type FixProposal = z.infer<typeof proposalSchema>;

export const fixPreviewSchema = z.union([proposalSchema, byHandSchema]);
export type FixPreview = z.infer<typeof fixPreviewSchema>;

/** A finding's pull request or issue, on its way to a proof. */
export const fixProgressSchema = z.object({
  kind: fixRequestKindSchema,
  title: z.string(),
  /**
   * `closed` is without a merge, and an issue that was closed is `merged`. `unseen` stands for
   * `deployed` where a rollout cannot be seen. After `unproven`, a drill showed the weakness again.
   */
  stage: z.enum([
    'opening',
    'open',
    'closed',
    'merged',
    'deployed',
    'unseen',
    'proven',
    'unproven',
  ]),
  by: z.string(),
  number: z.number().optional(),
  url: z.string().optional(),
  createdAt: z.string(),
  /** When Faultline saw each happen. */
  mergedAt: z.string().optional(),
  deployedAt: z.string().optional(),
  /** Whether the automatic rerun can still be chosen or withdrawn. */
  canRerun: z.boolean(),
  /** Who chose the automatic rerun. */
  rerunBy: z.string().optional(),
  rerunDrillId: z.string().optional(),
  /** What holds it up. */
  problem: z.string().optional(),
});
export type FixProgress = z.infer<typeof fixProgressSchema>;

export const openFixSchema = z.strictObject({
  digest: z.string({ error: "must be the preview's digest" }).max(64),
  /** Rerun the drill by itself once the change has rolled out. */
  rerun: z.boolean().default(false),
});
export type OpenFix = z.infer<typeof openFixSchema>;

export const openedFixSchema = z.union([fixProgressSchema, byHandSchema]);
export type OpenedFix = z.infer<typeof openedFixSchema>;
