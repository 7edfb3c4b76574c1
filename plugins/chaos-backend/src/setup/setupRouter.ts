import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { serialised } from '../platform/serialised';
import { checkSetup, SetupParts } from './checkSetup';

/** Open to readers, because a new installation has no administrator yet. */
export function setupRouter(access: Access, parts: SetupParts): Router {
  const check = serialised(() => checkSetup(parts));
  const router = PromiseRouter();
  router.get('/setup', async (request, response) => {
    await access.requireRead(request);
    response.json(await check());
  });
  return router;
}
