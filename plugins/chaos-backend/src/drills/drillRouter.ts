import { reportToMarkdown } from '@faultline/core';
import {
  DrillReport,
  reasonSchema,
  SafetyStatus,
  startExperimentSchema,
  startOfferSchema,
} from '@faultline/plugin-chaos-common';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { Access, Caller } from '../access/Access';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { DrillService } from './DrillService';
import { DrillStore } from './store/DrillStore';
import { SafetyStore } from './store/SafetyStore';

const listQuerySchema = z.object({
  entityRef: entityRefSchema.optional(),
  reaching: entityRefSchema.optional(),
  active: z.stringbool().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(25),
  offset: z.coerce.number().int().min(0).default(0),
});
const samplesQuerySchema = z.object({
  after: z.coerce.number().int().min(0).max(1e9).default(0),
});
const headersSchema = z.object({
  'idempotency-key': z.string().min(1).max(200).optional(),
});
const idSchema = z.object({ id: z.uuid({ error: "must be a drill's id" }) });

export const idOf = (request: Request): string =>
  parseInput(idSchema, request.params).id;
const reasonOf = (request: Request): string | undefined =>
  parseInput(reasonSchema, request.body ?? {}).reason;

export function drillRouter(parts: {
  access: Access;
  drills: DrillService;
  store: DrillStore;
  logs: { report(caller: Caller, id: string): Promise<DrillReport> };
  safety: SafetyStore;
  withComparison(report: DrillReport): Promise<DrillReport>;
}): Router {
  const { access, drills, store, logs, safety, withComparison } = parts;
  const router = PromiseRouter();
  const reportOf = async (request: Request): Promise<DrillReport> =>
    withComparison(
      await logs.report(await access.requireRead(request), idOf(request)),
    );
  const safetyStatus = async (request: Request): Promise<SafetyStatus> => ({
    halt: await safety.halt(),
    locks: await safety.locks(),
    // The answer to Stop all must not depend on the catalog being up.
    mayAdminister: await access
      .mayAdminister(await access.callerOf(request))
      .catch(() => false),
  });

  router.post('/drills', async (request, response) => {
    const caller = await access.callerOf(request);
    const body =
      request.body?.entityRef === undefined
        ? parseInput(startExperimentSchema, request.body)
        : parseInput(startOfferSchema, request.body);
    const idempotencyKey = parseInput(headersSchema, request.headers)[
      'idempotency-key'
    ];
    response
      .status(201)
      .json(await drills.start(caller, { ...body, idempotencyKey }));
  });
  router.get('/drills', async (request, response) => {
    await access.requireRead(request);
    response.json(await store.list(parseInput(listQuerySchema, request.query)));
  });
  router.get('/drills/:id', async (request, response) => {
    response.json(await reportOf(request));
  });
  router.get('/drills/:id/report.md', async (request, response) => {
    const report = await reportOf(request);
    response.type('text/markdown').send(reportToMarkdown(report));
  });
  router.get('/drills/:id/samples', async (request, response) => {
    await access.requireRead(request);
    const { id } = await store.report(idOf(request));
    response.json({
      items: await store.samples(
        id,
        parseInput(samplesQuerySchema, request.query).after,
      ),
    });
  });
  router.post('/drills/:id/stop', async (request, response) => {
    response.json(
      await drills.stop(
        await access.callerOf(request),
        idOf(request),
        reasonOf(request),
      ),
    );
  });

  router.get('/safety', async (request, response) => {
    await access.requireRead(request);
    response.json(await safetyStatus(request));
  });
  router.post('/stop-all', async (request, response) => {
    await drills.stopAll(await access.callerOf(request), reasonOf(request));
    response.json(await safetyStatus(request));
  });
  router.post('/stop-all/lift', async (request, response) => {
    await access.asAdministrator(
      request,
      'stop-all-lift',
      { reason: reasonOf(request) },
      () => safety.liftHalt(),
    );
    response.json(await safetyStatus(request));
  });
  router.post('/locks/:id/release', async (request, response) => {
    const [drillId, reason, { name }] = [
      idOf(request),
      reasonOf(request),
      await access.callerOf(request),
    ];
    await access.asAdministrator(
      request,
      'lock-release',
      { drillId, reason },
      () => drills.releaseLock(drillId, name, reason),
    );
    response.json(await safetyStatus(request));
  });
  return router;
}
