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
  count: number;
  crosses: { from: string; to: string }[];
}

export interface Topology {
  services: Service[];
  edges: Edge[];
  routes: Route[];
}

/** What one source saw, under the names that the source uses. Edges run dependent to dependency. */
export interface ObservedTopology {
  services: {
    name: string;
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
  warnings: string[];
}
