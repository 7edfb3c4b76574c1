import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { idOf } from '../drills/drillRouter';
import { ExportStore } from './ExportStore';

export function exportRouter(access: Access, store: ExportStore): Router {
  const router = PromiseRouter();
  router.get('/drills/:id/export', async (request, response) => {
    await access.requireRead(request);
    response.json(await store.read(idOf(request)));
  });
  return router;
}
