import {
  reasonSchema,
  startSeriesSchema,
} from '@faultline/plugin-chaos-common';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { Access } from '../access/Access';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { SeriesService } from './SeriesService';
import { SeriesStore } from './SeriesStore';

const listQuerySchema = z.object({ entityRef: entityRefSchema.optional() });
const idSchema = z.object({ id: z.uuid({ error: "must be a series' id" }) });

const idOf = (request: Request): string =>
  parseInput(idSchema, request.params).id;

export function seriesRouter(
  access: Access,
  series: SeriesService,
  store: SeriesStore,
): Router {
  const router = PromiseRouter();
  router.post('/series', async (request, response) => {
    response
      .status(201)
      .json(
        await series.start(
          await access.callerOf(request),
          parseInput(startSeriesSchema, request.body ?? {}),
        ),
      );
  });
  router.get('/series', async (request, response) => {
    await access.requireRead(request);
    response.json({
      items: await store.list(
        parseInput(listQuerySchema, request.query).entityRef,
      ),
    });
  });
  router.get('/series/:id', async (request, response) => {
    await access.requireRead(request);
    response.json((await store.get(idOf(request))).series);
  });
  router.post('/series/:id/stop', async (request, response) => {
    const { reason } = parseInput(reasonSchema, request.body ?? {});
    response.json(
      await series.stop(await access.callerOf(request), idOf(request), reason),
    );
  });
  return router;
}
