import { z } from 'zod';
import { reasonSchema, revisionSchema } from '../drills/api';
import { drillReportSchema } from '../drills/report';
import {
  acceptRequestSchema,
  findingListSchema,
  findingQuerySchema,
  findingSchema,
} from '../findings/findings';
import { findingProofSchema } from '../findings/proof';
import { gateSchema, resilienceSchema } from '../findings/resilience';
import {
  fixPreviewSchema,
  fixProgressSchema,
  openedFixSchema,
  openFixSchema,
} from '../fixes/fixRequests';
import {
  seriesListSchema,
  seriesSchema,
  startSeriesSchema,
} from '../series/series';
import { teamStandingSchema } from '../teams/standing';
import { trendQuerySchema, trendSchema } from '../teams/trend';
import { entityRefSchema, groupRefSchema } from '../topology/references';
import { idOf, route } from './route';

const finding = z.object({
  id: z.string().regex(/^[0-9a-f]{32}$/, "must be a finding's id"),
});
const series = idOf("a series'");
const service = z.object({
  entityRef: entityRefSchema,
  environment: z.string().max(253).optional(),
});

export const findingRoutes = {
  findings: {
    getFindings: route('GET', '/findings', {
      summary: 'List findings',
      query: findingQuerySchema,
      reply: findingListSchema,
    }),
    rerunFinding: route('POST', '/findings/:id/rerun', {
      summary: "Rerun a finding's drill",
      params: finding,
      reply: drillReportSchema,
      status: 201,
    }),
    acceptFinding: route('POST', '/findings/:id/accept', {
      summary: 'Accept the risk until a date',
      params: finding,
      body: acceptRequestSchema,
      reply: findingSchema,
    }),
    reopenFinding: route('POST', '/findings/:id/reopen', {
      summary: 'Withdraw that acceptance',
      params: finding,
      reply: findingSchema,
    }),
    getResilience: route('GET', '/resilience', {
      summary: "A service's score, passes and tested edges",
      query: service,
      reply: resilienceSchema,
    }),
    getGate: route('GET', '/gate', {
      summary: 'Whether a service meets what its gate requires',
      query: service.extend({ revision: revisionSchema.optional() }),
      reply: gateSchema,
    }),
  },
  fixes: {
    getFixPreview: route('POST', '/findings/:id/fix-previews', {
      summary: "The diff or the issue that a finding's fix would be",
      params: finding,
      reply: fixPreviewSchema,
    }),
    openFix: route('POST', '/findings/:id/fix', {
      summary: 'Open that pull request or issue, once',
      params: finding,
      body: openFixSchema,
      reply: openedFixSchema,
    }),
    chooseFixRerun: route('PUT', '/findings/:id/fix/rerun', {
      summary: 'Choose whether the drill reruns by itself after the rollout',
      params: finding,
      body: z.strictObject({ rerun: z.boolean() }),
      reply: fixProgressSchema,
    }),
    getFindingProof: route('GET', '/findings/:id/proof', {
      summary: 'Before and after, for a finding that a drill closed',
      params: finding,
      reply: findingProofSchema,
    }),
  },
  teams: {
    getStanding: route('GET', '/standing', {
      summary:
        "A team's score, coverage and open findings, with its subgroups'",
      query: z.object({ team: groupRefSchema }),
      reply: teamStandingSchema,
    }),
    getTrend: route('GET', '/trend', {
      summary:
        'The score and the open findings by day, of a team, its parent and the catalog',
      query: trendQuerySchema,
      reply: trendSchema,
    }),
  },
  series: {
    startSeries: route('POST', '/series', {
      summary:
        'Test all dependencies, find a breaking point, or run what a gate lacks',
      access: 'owner',
      body: startSeriesSchema,
      reply: seriesSchema,
      status: 201,
    }),
    getSeries: route('GET', '/series', {
      summary: 'The newest series',
      query: z.object({ entityRef: entityRefSchema.optional() }),
      reply: seriesListSchema,
    }),
    getOneSeries: route('GET', '/series/:id', {
      summary: 'One series',
      params: series,
      reply: seriesSchema,
    }),
    stopSeries: route('POST', '/series/:id/stop', {
      summary: 'Stop a series',
      access: 'stop',
      params: series,
      body: reasonSchema,
      reply: seriesSchema,
    }),
  },
};
