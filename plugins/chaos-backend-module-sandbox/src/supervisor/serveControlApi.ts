import { InputError, NotFoundError } from '@backstage/errors';
import { createHash, timingSafeEqual } from 'node:crypto';
import { createServer, IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { FaultOrder, faultOrderSchema } from '../protocol/api';
import { listen, Listener } from './proxies/listen';
import { Supervisor } from './Supervisor';

const MAX_BODY_BYTES = 64 * 1024;
const STATUS_OF_ERROR: Record<string, number> = {
  InputError: 400,
  NotFoundError: 404,
  ConflictError: 409,
};

const digest = (text: string) => createHash('sha256').update(text).digest();

async function readOrder(request: IncomingMessage): Promise<FaultOrder> {
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES))
    throw new InputError('The body needs a Content-Length of at most 64 KiB.');
  const body = await json(request).catch(() => {
    throw new InputError('The body is not JSON.');
  });
  const { data, error } = faultOrderSchema.safeParse(body);
  if (error) throw new InputError(z.prettifyError(error));
  return data;
}

async function answer(
  supervisor: Supervisor,
  request: IncomingMessage,
): Promise<object> {
  const route = `${request.method} ${request.url}`;
  if (route === 'GET /services') return supervisor.status();
  if (route === 'GET /faults') return supervisor.faults.list();
  const [, method, id] =
    /^(GET|PUT|DELETE) \/faults\/([\w-]{1,100})$/.exec(route) ?? [];
  if (!id) throw new NotFoundError('There is no such route.');
  if (method === 'PUT') supervisor.inject(id, await readOrder(request));
  if (method === 'DELETE') supervisor.faults.end(id);
  return supervisor.faults.state(id);
}

/** Serves, on loopback, the API through which the backend sees the services and injects faults. */
export function serveControlApi(
  supervisor: Supervisor,
  { token, port }: { token: string; port?: number },
): Promise<Listener> {
  const expected = digest(`Bearer ${token}`);
  const server = createServer(
    { keepAliveTimeout: 60_000 },
    (request, response) => {
      const send = (status: number, body: object) =>
        response
          .writeHead(status, { 'content-type': 'application/json' })
          .end(JSON.stringify(body));
      const given = digest(request.headers.authorization ?? '');
      if (!timingSafeEqual(given, expected)) {
        send(401, { error: 'The bearer token is missing or wrong.' });
        return;
      }
      answer(supervisor, request).then(
        body => send(200, body),
        ({ name, message }) =>
          send(STATUS_OF_ERROR[name] ?? 500, { error: message }),
      );
    },
  );
  return listen(server, port);
}
