import { z } from 'zod';
import { failureDomainSchema } from '../environments/failureDomain';
import { experimentSchema } from './experiment';

/** The reply to `GET /failure-domains`: the zones and nodes in which the catalog's services run. */
export const failureDomainListSchema = z.object({
  items: z.array(
    z.object({
      environment: z.string(),
      domain: failureDomainSchema,
      services: z.number(),
    }),
  ),
  /** Why some may be missing. */
  problems: z.array(z.string()),
});
export type FailureDomainList = z.infer<typeof failureDomainListSchema>;

export const outageQuerySchema = z.object({
  environment: z.string().min(1).max(253),
  ...failureDomainSchema.shape,
});

/** What the loss of a node or a zone means for one service that runs there. */
const outageServiceSchema = z.object({
  service: z.string(),
  entityRef: z.string(),
  /** Its replicas in the node or zone. */
  inside: z.array(z.string()),
  /** How many ready replicas it has elsewhere. */
  remaining: z.number(),
  /** What the drill does to those inside, unless it spares them. */
  faultType: z.enum(['pod-failure', 'pod-kill']).optional(),
  /** Why the drill leaves them alone. */
  spared: z.string().optional(),
});
export type OutageService = z.infer<typeof outageServiceSchema>;

/** The reply to `GET /outage`. */
export const outageSchema = z.object({
  services: z.array(outageServiceSchema),
  /** A step for each service that is not spared. Absent if all are. */
  experiment: experimentSchema.optional(),
  /** Why some services may be missing. */
  problems: z.array(z.string()),
});
export type Outage = z.infer<typeof outageSchema>;
