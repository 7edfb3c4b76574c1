import { z } from 'zod';

/** A node of the topology: a catalog Component or Resource, or a name seen only in traces. */
export interface Service {
  /** The normalised name, unique in the topology. */
  id: string;
  entityRef?: string;
  title?: string;
  /** The entity's `spec.type`, or what traces say that it is, such as `database`. */
  type?: string;
  /** An entity reference. */
  owner?: string;
  /** An entity reference. */
  system?: string;
  tags?: string[];
  annotations: Record<string, string>;
  /** The API entities that it provides. */
  apiRefs?: string[];
}

export const edgeStrengthSchema = z.enum(['untested', 'hard', 'soft']);
export type EdgeStrength = z.infer<typeof edgeStrengthSchema>;

/** A dependent (`from`) and its dependency (`to`), by service id. */
export const edgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  declared: z.boolean(),
  traced: z.boolean(),
  async: z.boolean(),
  calls: z.number(),
  strength: edgeStrengthSchema,
});
export type Edge = z.infer<typeof edgeSchema>;

/** A request seen entering the system, with every edge that its traces crossed. */
export interface Route {
  service: string;
  method: string;
  /** A concrete path that was requested, not a template. */
  path: string;
  /** What its requests have in common, where that is not the path, such as `/products/{id}`. */
  template?: string;
  count: number;
  crosses: { from: string; to: string }[];
}

export interface Topology {
  services: Service[];
  edges: Edge[];
  routes: Route[];
}

/** All that a source knows of who a service is. `buildTopology` decides which of these are one service. */
export interface ServiceIdentity {
  /** Its `service.name`, or the host by which it was called. */
  name: string;
  /** Its `service.namespace`. */
  namespace?: string;
  kubernetesNamespace?: string;
  /** The name of its Deployment, StatefulSet or the like. */
  workload?: string;
  environment?: string;
  /** Where a server is that has only the name of its kind, such as `redis`. */
  address?: string;
  /** Set where the name is a database's own, which is often that of the service that uses it. */
  isDatabaseName?: boolean;
}

/** What one source saw, under the names that the source uses. Edges run dependent to dependency. */
export interface ObservedTopology {
  services: {
    /** Unique in this source, whose edges and routes use it. */
    name: string;
    /** Set where more is known than the name. */
    identity?: ServiceIdentity;
    /** Set for a peer seen only in client spans: `database`, `queue` or `external`. */
    type?: string;
    /** Traces that began here. */
    rootCalls: number;
  }[];
  edges: {
    from: string;
    to: string;
    /** 0 on an async edge that a document declares, since nothing was counted. */
    calls: number;
    async: boolean;
    /**
     * Parent and child span pairs, which is all that ChaosRank counts. On an async edge the parent
     * is the producer, so they run from `to` to `from`. Absent where the source has no spans.
     */
    directCalls?: number;
  }[];
  routes: Route[];
  /** Of the source's `count` spans, the hashes that lie `below` a limit. They show spans that another source has too. */
  spans?: { count: number; below: number; hashes: number[] };
  warnings: string[];
}
