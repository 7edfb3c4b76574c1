import { z } from 'zod';
import { entityRefSchema } from '../topology/references';
import { edgeSchema } from '../topology/types';
import { placeSchema, RANKING_MODELS } from './place';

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
export const facetSchema = z.object({
  value: z.string(),
  count: z.number(),
});
export type Facet = z.infer<typeof facetSchema>;

export const rankingPageSchema = z.object({
  model: z.enum(RANKING_MODELS),
  items: z.array(placeSchema),
  /** The places that match the filters. */
  total: z.number(),
  facets: z.object({
    owners: z.array(facetSchema),
    systems: z.array(facetSchema),
  }),
  warnings: z.array(z.string()),
  rankedAt: z.string(),
});
export type RankingPage = z.infer<typeof rankingPageSchema>;

/** The query of `GET /ranking/service`: an entity reference or a service's id. */
export const serviceQuerySchema = z.object({
  model,
  entityRef: entityRefSchema.optional(),
  service: text,
});
export type ServiceQuery = z.infer<typeof serviceQuerySchema>;

/** The service at the other end of an edge. */
export const neighbourSchema = edgeSchema
  .omit({ from: true, to: true })
  .extend({
    service: z.string(),
    entityRef: z.string().optional(),
    type: z.string().optional(),
  });
export type Neighbour = z.infer<typeof neighbourSchema>;

export const serviceRankingSchema = z.object({
  model: z.enum(RANKING_MODELS),
  service: z.string(),
  /** Null where the model leaves the service out, as `chaosrank` does one without edges. */
  place: placeSchema.nullable(),
  /** The number of places in the ranking. */
  total: z.number(),
  dependencies: z.array(neighbourSchema),
  dependents: z.array(neighbourSchema),
  rankedAt: z.string(),
});
export type ServiceRanking = z.infer<typeof serviceRankingSchema>;

export const MAX_GRAPH_SERVICES = 5000;

/** The query of `GET /topology/graph`: the riskiest services, or those nearest to `around`. */
export const graphQuerySchema = z.object({
  model,
  owner: text,
  system: text,
  /** A service's id. */
  around: text,
  depth: count(5, 1),
  /** With an owner or a system, also the services at the other ends of its edges. */
  neighbours: z.stringbool().optional().meta({ type: 'boolean' }),
  limit: count(MAX_GRAPH_SERVICES, 40),
});
export type GraphQuery = Partial<z.infer<typeof graphQuerySchema>>;

export const graphNodeSchema = z.object({
  id: z.string(),
  entityRef: z.string().optional(),
  title: z.string().optional(),
  type: z.string().optional(),
  owner: z.string().optional(),
  system: z.string().optional(),
  rank: z.number().optional(),
  risk: z.number().optional(),
  /** How many of its edges the reply lacks. */
  hiddenEdges: z.number(),
  /** Set where it is only a neighbour of those that match the filter. */
  outside: z.boolean().optional(),
});
export type GraphNode = z.infer<typeof graphNodeSchema>;

export const graphSchema = z.object({
  nodes: z.array(graphNodeSchema),
  edges: z.array(edgeSchema),
  /** How many of those that were asked for are beyond the limit. */
  omitted: z.object({ nodes: z.number(), edges: z.number() }),
  /** Of the whole topology. */
  total: z.object({ nodes: z.number(), edges: z.number() }),
  /** Those that are running, with the ids of the services that they hit and reach. */
  drills: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      targets: z.array(z.string()),
      reach: z.array(z.string()),
    }),
  ),
});
export type Graph = z.infer<typeof graphSchema>;

export const UPLOAD_KINDS = ['traces', 'async', 'incidents'] as const;
export type UploadKind = (typeof UPLOAD_KINDS)[number];

export const MAX_UPLOAD_BYTES = 1024 ** 3;

/** How to read a file of incidents, where the file does not tell. */
export const incidentHintsSchema = z.object({
  dateOrder: z.enum(['day-first', 'month-first']).optional(),
  timeZone: z.string().max(100).optional(),
  /** Such as `service=Team, timestamp=Opened`. */
  columns: z.string().max(1000).optional(),
  /** Such as `Red=critical, Amber=medium`. */
  severities: z.string().max(1000).optional(),
});
export type IncidentHints = z.infer<typeof incidentHintsSchema>;

export const sourceStatusSchema = z.object({
  kind: z.union([z.literal('catalog'), z.enum(UPLOAD_KINDS)]),
  /** Its key in the configuration, or the name of the uploaded file. */
  name: z.string(),
  /** The provider's type, or `upload`. */
  type: z.string(),
  /** `stale`: the last read failed, and earlier data is in use. `failed`: no read has succeeded. */
  state: z.enum(['pending', 'fresh', 'stale', 'failed']),
  /** When the data in use was read. */
  readAt: z.string().nullable(),
  /** Why the last read failed. */
  error: z.string().optional(),
  /** What it holds, such as "12 services, 17 edges". */
  summary: z.string(),
  warnings: z.array(z.string()),
});
export type SourceStatus = z.infer<typeof sourceStatusSchema>;

/** The reply to `GET /topology/sources` and `POST /topology/refresh`. */
export const sourcesSchema = z.object({
  items: z.array(sourceStatusSchema),
});
export type Sources = z.infer<typeof sourcesSchema>;

export const GAP_KINDS = [
  'unmatched-name',
  'undeclared-edge',
  'unseen-edge',
] as const;
export type GapKind = (typeof GAP_KINDS)[number];

/** A place where the catalog and what was observed disagree. */
export const gapSchema = z.object({
  kind: z.enum(GAP_KINDS),
  /** The unmatched name, or the edge's dependent. */
  service: z.string(),
  dependency: z.string().optional(),
  /** A sentence. */
  message: z.string(),
  fix: z.object({
    /** The entity whose file is to be edited. Absent where one is to be created. */
    entityRef: z.string().optional(),
    /** Such as "Add to the catalog file of component:default/cart". */
    instruction: z.string(),
    yaml: z.string(),
  }),
});
export type Gap = z.infer<typeof gapSchema>;

/** The query of `GET /topology/gaps`. */
export const gapQuerySchema = z.object({
  kind: z.enum(GAP_KINDS).optional(),
  /** Only gaps that name this service's id. */
  service: text,
  ...paging,
});
export type GapQuery = Partial<z.infer<typeof gapQuerySchema>>;

export const gapPageSchema = z.object({
  items: z.array(gapSchema),
  total: z.number(),
  /** Whatever the filter by kind. */
  counts: z.record(z.enum(GAP_KINDS), z.number()),
});
export type GapPage = z.infer<typeof gapPageSchema>;
