import {
  fixRequestKindSchema,
  fixSchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { StoredJson } from '../platform/StoredJson';

const requestSchema = z.object({
  kind: fixRequestKindSchema,
  /** Of its findings. */
  entityRef: z.string(),
  repository: z.string(),
  title: z.string(),
  body: z.string(),
  fix: fixSchema.optional(),
  /** Requests with the same subject or digest are one. */
  subject: z.string(),
  digest: z.string(),
  branch: z
    .object({
      name: z.string(),
      base: z.object({ branch: z.string(), commit: z.string() }),
      message: z.string(),
      /** Kept only until the request is open. */
      files: z.array(
        z.object({
          path: z.string(),
          text: z.string(),
          was: z
            .object({ path: z.string(), blob: z.string(), mode: z.string() })
            .optional(),
        }),
      ),
    })
    .optional(),
  by: z.string(),
  createdAt: z.string(),
  state: z.enum(['opening', 'open', 'merged', 'closed']),
  number: z.number().optional(),
  url: z.string().optional(),
  mergedAt: z.string().optional(),
  problem: z.string().optional(),
});
export type FixRequest = z.infer<typeof requestSchema>;

const rerunSchema = z.object({
  by: z.string(),
  /** The services that the chooser could drill, with their owners then. */
  owners: z.record(z.string(), z.string().nullable()),
});
export type RerunChoice = z.infer<typeof rerunSchema>;

/** What became of a request in one finding's environment. */
const rolloutSchema = z.object({
  /** When the change was seen running or, with `isUnseen`, found to be invisible. */
  at: z.string().optional(),
  isUnseen: z.boolean().optional(),
  rerunDrillId: z.string().optional(),
  /** Set where the automatic rerun will never start. */
  isRerunOff: z.boolean().optional(),
  problem: z.string().optional(),
});
export type Rollout = z.infer<typeof rolloutSchema>;

/** The formats of the JSON columns, by table and column. */
export const FIX_JSON = {
  fix_requests: {
    request: new StoredJson(requestSchema),
    rerun: new StoredJson(rerunSchema),
  },
  finding_fixes: { rollout: new StoredJson(rolloutSchema) },
};
