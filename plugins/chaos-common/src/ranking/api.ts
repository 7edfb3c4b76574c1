import { z } from 'zod';
import { Edge } from '../topology/types';
import { Place, RANKING_MODELS, RankingModel } from './place';

const text = z.string().max(300).optional();
const model = z.enum(RANKING_MODELS).optional();
const count = (max: number, usual: number) =>
  z.coerce.number().int().min(1).max(max).default(usual);
const paging = {
  offset: z.coerce.number().int().min(0).default(0),
  limit: count(1000, 25),
};

/** The query of `GET /ranking`. Without a model, the configured one is used. */
export const rankingQuerySchema = z.object({
  model,
  owner: text,
  system: text,
  search: text,
  ...paging,
});
export type RankingQuery = Partial<z.infer<typeof rankingQuerySchema>>;

/** An owner or a system, with its number of services under the other filters. */
export interface Facet {
  value: string;
  count: number;
}

export interface RankingPage {
  model: RankingModel;
  items: Place[];
  /** The places that match the filters. */
  total: number;
  facets: { owners: Facet[]; systems: Facet[] };
  warnings: string[];
  rankedAt: string;
}

/** The query of `GET /ranking/service`: an entity reference or a service's id. */
export const serviceQuerySchema = z.object({
  model,
  entityRef: text,
  service: text,
});
export type ServiceQuery = z.infer<typeof serviceQuerySchema>;

/** The service at the other end of an edge. */
export interface Neighbour extends Omit<Edge, 'from' | 'to'> {
  service: string;
  entityRef?: string;
  type?: string;
}

export interface ServiceRanking {
  model: RankingModel;
  service: string;
  /** Null where the model leaves the service out, as `chaosrank` does one without edges. */
  place: Place | null;
  /** The number of places in the ranking. */
  total: number;
  dependencies: Neighbour[];
  dependents: Neighbour[];
  rankedAt: string;
}

/** The query of `GET /topology/graph`: the riskiest services, or those nearest to `around`. */
export const graphQuerySchema = z.object({
  model,
  owner: text,
  system: text,
  /** A service's id. */
  around: text,
  depth: count(5, 1),
  limit: count(200, 40),
});
export type GraphQuery = Partial<z.infer<typeof graphQuerySchema>>;

export interface GraphNode {
  id: string;
  entityRef?: string;
  title?: string;
  type?: string;
  owner?: string;
  rank?: number;
  risk?: number;
}

export interface Graph {
  nodes: GraphNode[];
  edges: Edge[];
  /** How many were left out to keep it readable. */
  omitted: { nodes: number; edges: number };
}

export const UPLOAD_KINDS = ['traces', 'async', 'incidents'] as const;
export type UploadKind = (typeof UPLOAD_KINDS)[number];

export const MAX_UPLOAD_BYTES = 1024 ** 3;

export interface SourceStatus {
  kind: 'catalog' | UploadKind;
  /** Its key in the configuration, or the name of the uploaded file. */
  name: string;
  /** The provider's type, or `upload`. */
  type: string;
  /** `stale`: the last read failed, and earlier data is in use. `failed`: no read has succeeded. */
  state: 'pending' | 'fresh' | 'stale' | 'failed';
  /** When the data in use was read. */
  readAt: string | null;
  /** Why the last read failed. */
  error?: string;
  /** What it holds, such as "12 services, 17 edges". */
  summary: string;
  warnings: string[];
}

/** The reply to `GET /topology/sources` and `POST /topology/refresh`. */
export interface Sources {
  items: SourceStatus[];
}

export const GAP_KINDS = [
  'unmatched-name',
  'undeclared-edge',
  'unseen-edge',
] as const;
export type GapKind = (typeof GAP_KINDS)[number];

/** A place where the catalog and what was observed disagree. */
export interface Gap {
  kind: GapKind;
  /** The unmatched name, or the edge's dependent. */
  service: string;
  dependency?: string;
  /** A sentence. */
  message: string;
  fix: {
    /** The entity whose file is to be edited. Absent where one is to be created. */
    entityRef?: string;
    /** Such as "Add to the catalog file of component:default/cart". */
    instruction: string;
    yaml: string;
  };
}

/** The query of `GET /topology/gaps`. */
export const gapQuerySchema = z.object({
  kind: z.enum(GAP_KINDS).optional(),
  /** Only gaps that name this service's id. */
  service: text,
  ...paging,
});
export type GapQuery = Partial<z.infer<typeof gapQuerySchema>>;

export interface GapPage {
  items: Gap[];
  total: number;
  /** Whatever the filter by kind. */
  counts: Record<GapKind, number>;
}
