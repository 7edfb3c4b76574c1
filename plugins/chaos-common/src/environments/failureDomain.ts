import { z } from 'zod';

/** A node or a zone: what fails as one. */
export const failureDomainSchema = z.strictObject({
  kind: z.enum(['node', 'zone']),
  name: z.string().min(1).max(253),
});
export type FailureDomain = z.infer<typeof failureDomainSchema>;
