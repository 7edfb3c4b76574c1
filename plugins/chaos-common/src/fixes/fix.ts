import { z } from 'zod';

const labelsSchema = z.record(z.string(), z.string());

/** The workload that a fix is for, as the cluster names it. */
const workloadSchema = z.object({
  kind: z.string(),
  name: z.string(),
  namespace: z.string(),
  environment: z.string(),
  /** The name of the Helm chart that installed it. */
  chart: z.string().optional(),
});

const about = { workload: workloadSchema };
/** The calls from the selected pods to the host of a Kubernetes Service. */
const calls = { ...about, selector: labelsSchema, host: z.string() };

/** A change of configuration that answers a finding. */
export const fixSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('replicas'),
    ...about,
    replicas: z.number(),
    /** Where one owns the count, its minimum is raised instead. */
    autoscaler: z.object({ kind: z.string(), name: z.string() }).optional(),
  }),
  z.object({
    type: z.literal('disruption-budget'),
    ...about,
    selector: labelsSchema,
  }),
  z.object({
    type: z.literal('spread'),
    ...about,
    selector: labelsSchema,
    over: z.enum(['zones', 'nodes']),
  }),
  z.object({
    type: z.literal('readiness-probe'),
    ...about,
    container: z.string(),
    port: z.number(),
  }),
  z.object({
    type: z.literal('grace-period'),
    ...about,
    container: z.string(),
    /** How long the container goes on serving before it is told to end. */
    sleepSeconds: z.number(),
    /** The pod's whole time to end, which includes that. */
    seconds: z.number(),
  }),
  z.object({
    type: z.literal('mesh-timeout'),
    ...calls,
    timeoutMs: z.number(),
  }),
  z.object({
    type: z.literal('mesh-retries'),
    ...calls,
    /** After the first attempt. */
    retries: z.number(),
  }),
  z.object({
    type: z.literal('alert-rule'),
    ...about,
    name: z.string(),
    /** One entry of a Prometheus rule group's `rules`. */
    yaml: z.string(),
    /** How often it was evaluated in its replay. */
    intervalSeconds: z.number().optional(),
  }),
]);
export type Fix = z.infer<typeof fixSchema>;
