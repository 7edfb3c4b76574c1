import { ApiRoute, RouteName, ROUTES } from '@faultline/plugin-chaos-common';
import { Request, Response, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { parseInput } from '../platform/parseInput';
import { Download, Handlers } from './Handlers';
import { readRequest } from './readRequest';

export type RouterAccess = Pick<Access, 'callerOf' | 'requireRead'>;

function inputOf(route: ApiRoute, request: Request): object {
  const schemas = {
    params: route.params,
    query: route.query,
    body: route.optionFor?.(request.body) ?? route.body,
    headers: route.headers,
  };
  return Object.fromEntries(
    Object.entries(schemas).map(([part, schema]) => [
      part,
      typeof schema === 'object'
        ? parseInput(schema, request[part as keyof typeof schemas])
        : schema,
    ]),
  );
}

function send(
  response: Response,
  { reply, status }: ApiRoute,
  answer: unknown,
): void {
  response.status(reply ? status ?? 200 : 204);
  if (reply === 'text/csv') {
    const { fileName, text } = answer as Download;
    response.attachment(fileName).send(text);
  } else if (reply === 'text/markdown') response.type(reply).send(answer);
  else if (reply) response.json(answer);
  else response.end();
}

/** Serves the routes of the table, and no other. A reply is sent as its handler gave it. */
export function createRouter(access: RouterAccess, handlers: Handlers): Router {
  const router = PromiseRouter();
  router.use(readRequest());
  for (const [name, route] of Object.entries(ROUTES)) {
    const method = route.method.toLowerCase() as Lowercase<ApiRoute['method']>;
    const handle = handlers[name as RouteName] as (
      call: object,
    ) => Promise<unknown>;
    router[method](route.path, async (request, response) => {
      const caller = await (route.access
        ? access.callerOf(request)
        : access.requireRead(request, route.openTo));
      send(
        response,
        route,
        await handle({ caller, request, ...inputOf(route, request) }),
      );
    });
  }
  return router;
}
