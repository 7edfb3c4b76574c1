import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { idOf } from '../drills/drillRouter';
import { LogAccess } from './LogAccess';

export function exportRouter(access: Access, logs: LogAccess): Router {
  const router = PromiseRouter();
  router.get('/drills/:id/export', async (request, response) => {
    const caller = await access.requireRead(request);
    response.json(await logs.export(caller, idOf(request)));
  });
  return router;
}
