import { z } from 'zod';
import { Definition } from './definition';

/** The answer of one pre-flight check. */
export const checkSchema = z.object({
  /** A stable kebab-case name, such as `replicas-ready`. */
  id: z.string(),
  passed: z.boolean(),
  /** What was found, as a sentence. */
  message: z.string(),
  /** What to do about it. Every failed check has one. */
  remedy: z.string().optional(),
});
export type Check = z.infer<typeof checkSchema>;

/** A pod, or a process of the sandbox. */
export interface Replica {
  name: string;
  ready: boolean;
  restarts: number;
  /** `host:port`, where a scrape knows it by nothing else. */
  address?: string;
  /** Where it runs, if that is known. */
  node?: string;
  zone?: string;
}

/** A service as it runs in one environment. */
export interface Deployment {
  /** The service's id. */
  service: string;
  namespace: string;
  /** Such as `Deployment` or `StatefulSet`. */
  kind: string;
  name: string;
  /** The owner that the environment, not the catalog, names: a group's name or an entity reference. */
  owner?: string;
  desiredReplicas: number;
  replicas: Replica[];
  /** Set where its one replica is an address, behind which there may be any number. */
  replicasUnknown?: boolean;
  /** Set where something changes `desiredReplicas` with the demand. */
  autoscaler?: { wakesFromZero: boolean };
  rolloutInProgress: boolean;
  /** The host names by which its callers address it. */
  hosts: string[];
  /** Changes when it is redeployed. Without one, the gate needs the pipeline's. */
  revision?: string;
  /** Without it, findings offer no change to its manifest. */
  definition?: Definition;
  /** What its definition provides for. A trait that is absent is unknown. */
  traits: {
    probes?: boolean;
    limits?: boolean;
    disruptionBudget?: boolean;
    /** Whether its replicas would not all be lost with one node, or with one zone. */
    spreadOverNodes?: boolean;
    spreadOverZones?: boolean;
  };
}
