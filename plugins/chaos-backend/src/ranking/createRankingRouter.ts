import { InputError, NotFoundError } from '@backstage/errors';
import {
  gapQuerySchema,
  graphQuerySchema,
  RankingModel,
  rankingQuerySchema,
  serviceQuerySchema,
  UPLOAD_KINDS,
} from '@faultline/plugin-chaos-common';
import express from 'express';
import Router from 'express-promise-router';
import { z } from 'zod';
import { Access } from '../access/Access';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { gapPage } from '../topology/gapPage';
import { graphOf } from './graphOf';
import { UPLOAD } from '../topology/Source';
import { rankingPage } from './rankingPage';
import { RankingService } from './RankingService';
import { serviceRanking } from './serviceRanking';

export type RankingAccess = Pick<Access, 'requireRead' | 'asAdministrator'>;

const serviceQuery = serviceQuerySchema.extend({
  entityRef: entityRefSchema.optional(),
});
const uploadPath = z.object({
  kind: z.enum(UPLOAD_KINDS),
  name: z
    .string()
    .max(200)
    .regex(/^\P{Cc}+$/u, 'must not hold control characters'),
});
const uploadQuery = z.object({
  dateOrder: z.enum(['day-first', 'month-first']).optional(),
  timeZone: z.string().max(100).optional(),
});

export function createRankingRouter(
  ranking: RankingService,
  access: RankingAccess,
  defaultModel: RankingModel,
): express.Router {
  const router = Router();

  router.get('/ranking', async (req, res) => {
    await access.requireRead(req);
    const query = parseInput(rankingQuerySchema, req.query);
    const view = await ranking.view();
    const ranked = await view.ranking(query.model ?? defaultModel);
    res.json({ ...rankingPage(ranked, query), rankedAt: view.rankedAt });
  });

  router.get('/ranking/service', async (req, res) => {
    await access.requireRead(req);
    const {
      model,
      entityRef: ref,
      service,
    } = parseInput(serviceQuery, req.query);
    if (!ref === !service)
      throw new InputError('Give either entityRef or service');
    const view = await (ref ? ranking.viewWith(ref) : ranking.view());
    const found = ref ? view.serviceOf(ref) : view.services.get(service!);
    if (!found) {
      throw new NotFoundError(
        ref
          ? `The catalog has no Component or Resource ${ref}`
          : `No service has the id ${service}`,
      );
    }
    const ranked = await view.ranking(model ?? defaultModel);
    res.json(serviceRanking(view, ranked, found.id));
  });

  router.get('/topology/graph', async (req, res) => {
    await access.requireRead(req);
    const query = parseInput(graphQuerySchema, req.query);
    const view = await ranking.view();
    const ranked = await view.ranking(query.model ?? defaultModel);
    res.json(graphOf(view, ranked, query));
  });

  router.get('/topology/gaps', async (req, res) => {
    await access.requireRead(req);
    const query = parseInput(gapQuerySchema, req.query);
    res.json(gapPage((await ranking.view()).gaps, query));
  });

  router.get('/topology/sources', async (req, res) => {
    await access.requireRead(req);
    res.json({ items: await ranking.statuses() });
  });

  router.post('/topology/refresh', async (req, res) => {
    await access.asAdministrator(req, 'topology-refresh', {}, ranking.refresh);
    res.json({ items: await ranking.statuses() });
  });

  router.put('/topology/uploads/:kind/:name', async (req, res) => {
    const file = parseInput(uploadPath, req.params);
    const upload = {
      ...file,
      ...parseInput(uploadQuery, req.query),
      bytes: Number(req.headers['content-length'] ?? 0),
    };
    if (req.readableEnded) {
      throw new InputError(
        'Send the file with Content-Type: application/octet-stream',
      );
    }
    try {
      res.json(
        await access.asAdministrator(req, 'source-upload', file, () =>
          ranking.saveUpload(upload, req),
        ),
      );
    } finally {
      // A browser reads a refusal only once it has sent the whole file.
      req.resume();
    }
  });

  router.delete('/topology/uploads/:kind/:name', async (req, res) => {
    const file = parseInput(uploadPath, req.params);
    await access.asAdministrator(req, 'source-remove', file, () =>
      ranking.removeUpload({ ...file, type: UPLOAD }),
    );
    res.status(204).end();
  });

  return router;
}
