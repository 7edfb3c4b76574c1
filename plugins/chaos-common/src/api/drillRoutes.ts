import { z } from 'zod';
import { drillExportSchema } from '../diagnosis/types';
import {
  drillListSchema,
  drillQuerySchema,
  reasonSchema,
  safetyStatusSchema,
  startExperimentSchema,
  startOfferSchema,
  startSweepSchema,
  sweepOfferSchema,
  sweepQuerySchema,
} from '../drills/api';
import { drillReportSchema, sampleSchema } from '../drills/report';
import { idOf, route } from './route';

const drill = idOf("a drill's");

export const onlyOnce = z.object({
  'idempotency-key': z.string().min(1).max(200).optional(),
});

export const drillRoutes = {
  drills: {
    startDrill: route('POST', '/drills', {
      summary:
        'Start a drill. A repeat with the same Idempotency-Key starts no second one',
      access: 'owner',
      body: z.union([startExperimentSchema, startOfferSchema]),
      optionFor: (body: object): z.ZodType =>
        'entityRef' in body ? startOfferSchema : startExperimentSchema,
      headers: onlyOnce,
      reply: drillReportSchema,
      status: 201,
    }),
    getDrills: route('GET', '/drills', {
      summary: 'List drills',
      query: drillQuerySchema,
      reply: drillListSchema,
    }),
    getDrill: route('GET', '/drills/:id', {
      summary: "A drill's report as it stands",
      params: drill,
      reply: drillReportSchema,
    }),
    getMarkdownReport: route('GET', '/drills/:id/report.md', {
      summary: 'The report in Markdown',
      params: drill,
      reply: 'text/markdown',
    }),
    getSamples: route('GET', '/drills/:id/samples', {
      summary: "A drill's samples",
      params: drill,
      query: z.object({
        after: z.coerce.number().int().min(0).max(1e9).default(0),
      }),
      reply: z.object({ items: z.array(sampleSchema) }),
    }),
    stopDrill: route('POST', '/drills/:id/stop', {
      summary: 'Stop a drill',
      access: 'stop',
      params: drill,
      body: reasonSchema,
      reply: drillReportSchema,
    }),
  },
  sweeps: {
    getLatestSweep: route('GET', '/sweeps/latest', {
      summary: 'The last sweep that covered a service',
      query: sweepQuerySchema.omit({ owner: true }),
      reply: z.object({ report: drillReportSchema.optional() }),
    }),
    getSweepOffer: route('GET', '/sweeps/offer', {
      summary: "A service's sweep, ready to be previewed, started or scheduled",
      query: sweepQuerySchema,
      reply: sweepOfferSchema,
    }),
    startSweep: route('POST', '/sweeps', {
      summary: 'Start a sweep, which is then read and stopped as a drill',
      access: 'owner',
      body: startSweepSchema,
      headers: onlyOnce,
      reply: drillReportSchema,
      status: 201,
    }),
  },
  diagnosis: {
    getExport: route('GET', '/drills/:id/export', {
      summary: 'The files that faultline diagnose reads',
      params: drill,
      reply: drillExportSchema,
    }),
  },
  safety: {
    getSafety: route('GET', '/safety', {
      summary: 'Whether drills are halted, and which targets are locked',
      reply: safetyStatusSchema,
    }),
    stopAll: route('POST', '/stop-all', {
      summary: 'Stop every drill, and admit no new one',
      access: 'stop',
      body: reasonSchema,
      reply: safetyStatusSchema,
    }),
    liftStopAll: route('POST', '/stop-all/lift', {
      summary: 'Admit drills again',
      access: 'administrator',
      body: reasonSchema,
      reply: safetyStatusSchema,
    }),
    releaseLock: route('POST', '/locks/:id/release', {
      summary: "Release the lock that a drill's unconfirmed cleanup left",
      access: 'administrator',
      params: drill,
      body: reasonSchema,
      reply: safetyStatusSchema,
    }),
  },
};
