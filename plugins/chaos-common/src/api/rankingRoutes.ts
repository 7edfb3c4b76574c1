import { z } from 'zod';
import {
  gapPageSchema,
  gapQuerySchema,
  graphQuerySchema,
  graphSchema,
  rankingPageSchema,
  rankingQuerySchema,
  serviceQuerySchema,
  serviceRankingSchema,
  sourcesSchema,
  sourceStatusSchema,
  incidentHintsSchema,
  UPLOAD_KINDS,
} from '../ranking/api';
import { setupReportSchema } from '../setup/setup';
import { route } from './route';

const uploadPath = z.object({
  kind: z.enum(UPLOAD_KINDS),
  name: z
    .string()
    .max(200)
    .regex(/^\P{Cc}+$/u, 'must not hold control characters'),
});

export const rankingRoutes = {
  setup: {
    getSetup: route('GET', '/setup', {
      summary: 'Check each cluster, right, runner and source',
      reply: setupReportSchema,
    }),
  },
  ranking: {
    getRanking: route('GET', '/ranking', {
      summary: 'A page of the ranking',
      query: rankingQuerySchema,
      reply: rankingPageSchema,
    }),
    getServiceRanking: route('GET', '/ranking/service', {
      summary: "One service's place and edges",
      query: serviceQuerySchema,
      reply: serviceRankingSchema,
    }),
    getGraph: route('GET', '/topology/graph', {
      summary: 'The graph of the riskiest services, or of those around one',
      query: graphQuerySchema,
      reply: graphSchema,
    }),
    getGaps: route('GET', '/topology/gaps', {
      summary: 'Where the catalog and the traces disagree',
      query: gapQuerySchema,
      reply: gapPageSchema,
    }),
    getSources: route('GET', '/topology/sources', {
      summary: 'The state of each source',
      reply: sourcesSchema,
    }),
    refreshSources: route('POST', '/topology/refresh', {
      summary: 'Read every source now',
      access: 'administrator',
      reply: sourcesSchema,
    }),
    upload: route('PUT', '/topology/uploads/:kind/:name', {
      summary: 'Upload a file as a source',
      access: 'administrator',
      params: uploadPath,
      query: incidentHintsSchema,
      body: 'file',
      reply: sourceStatusSchema,
    }),
    removeUpload: route('DELETE', '/topology/uploads/:kind/:name', {
      summary: 'Remove an uploaded file',
      access: 'administrator',
      params: uploadPath,
    }),
  },
};
