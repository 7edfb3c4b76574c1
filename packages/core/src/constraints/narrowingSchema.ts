import { Narrowing, replicaBoundSchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { closedObject } from './closedObject';
import {
  maxDurationSchema,
  namesSchema,
  profilesSchema,
  rateSchema,
  shareSchema,
} from './constraintsSchema';
import { faultsSchema } from './faultsSchema';

export const narrowingSchema: z.ZodType<Narrowing> = closedObject({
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
});
