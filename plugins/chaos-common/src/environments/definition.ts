import { z } from 'zod';

/** What a fix must know of a workload's manifest. Each part is absent where that change could do harm. */
export const definitionSchema = z.object({
  /** The name of the Helm chart that installed it. */
  chart: z.string().optional(),
  /** Set where a further replica can run beside the first. */
  scalable: z.boolean().optional(),
  /** The HorizontalPodAutoscaler that owns its count. */
  autoscaler: z.string().optional(),
  /** That autoscaler's minimum. */
  minReplicas: z.number().optional(),
  /** What its topology spread constraints name. */
  spreadOver: z.array(z.enum(['zones', 'nodes'])).optional(),
  /** Labels that select its pods, and no others. */
  selector: z.record(z.string(), z.string()).optional(),
  /** Where it serves, if no container has a readiness probe. */
  unprobed: z.object({ container: z.string(), port: z.number() }).optional(),
  /** The container that serves, if it has no `preStop` hook, and the pod's grace period. */
  abrupt: z
    .object({ container: z.string(), graceSeconds: z.number() })
    .optional(),
  /** Set where its pods have Istio's sidecar. */
  istio: z.boolean().optional(),
  /** The full host name of its only Service, if that declares HTTP or gRPC. */
  httpHost: z.string().optional(),
});
export type Definition = z.infer<typeof definitionSchema>;

/** The part of a `Deployment` from which fixes are written. */
export const definedWorkloadSchema = z.object({
  service: z.string(),
  namespace: z.string(),
  kind: z.string(),
  name: z.string(),
  desiredReplicas: z.number(),
  definition: definitionSchema.optional(),
});
export type DefinedWorkload = z.infer<typeof definedWorkloadSchema>;
