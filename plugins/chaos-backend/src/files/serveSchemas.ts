import { HttpRouterService } from '@backstage/backend-plugin-api';
import { fileSchemas } from '@faultline/core';
import { Router } from 'express';

export const SCHEMAS_PATH = '/schemas';

/** An editor cannot sign in, so these are open to all. They say nothing of the installation. */
export function serveSchemas(httpRouter: HttpRouterService): void {
  const router = Router();
  for (const [name, schema] of Object.entries(fileSchemas())) {
    const path = `${SCHEMAS_PATH}/${name}`;
    router.get(path, (_request, response) => response.json(schema));
    httpRouter.addAuthPolicy({ path, allow: 'unauthenticated' });
  }
  httpRouter.use(router);
}
