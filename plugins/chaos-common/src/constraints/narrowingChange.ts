import { z } from 'zod';
import { replicaBoundSchema } from '../experiments/experiment';
import { closedObject } from './closedObject';
import {
  maxDurationSchema,
  namesSchema,
  profilesSchema,
  rateSchema,
  shareSchema,
} from './document';
import { faultsSchema } from './faultsSchema';
import { Narrowing } from './narrowing';

const narrowing = closedObject({
  environments: namesSchema.optional(),
  namespaces: namesSchema.optional(),
  faults: faultsSchema.optional(),
  workloads: closedObject({
    profiles: profilesSchema,
    maxRps: rateSchema,
    allowWrites: z.boolean(),
  })
    .partial()
    .optional(),
  blastRadius: closedObject({
    replicas: replicaBoundSchema,
    maxDurationSeconds: maxDurationSchema,
    maxErrorRate: shareSchema,
  })
    .partial()
    .optional(),
}) as z.ZodType<Narrowing, Narrowing>;

export const narrowingChangeSchema = z.strictObject({
  narrowing,
  /** The one that was read. */
  revision: z.int32().min(0),
});
export type NarrowingChange = z.infer<typeof narrowingChangeSchema>;
