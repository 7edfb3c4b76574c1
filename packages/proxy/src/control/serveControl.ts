import { InputError } from '@backstage/errors';
import { hash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, IncomingMessage } from 'node:http';
import { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { Address } from '../exchanges/Exchange';

const MAX_BODY_MIB = 4;
const STATUS_OF_ERROR: Record<string, number> = {
  InputError: 400,
  NotFoundError: 404,
  ConflictError: 409,
};

export interface ControlRequest {
  /** Such as `GET /faults`. */
  route: string;
  body<Body>(schema: z.ZodType<Body>): Promise<Body>;
}

export interface Listener {
  port: number;
  close(): Promise<void>;
}

/** All that a control port knows of its token, so that it can stand in a pod's definition. */
export const tokenDigest = (token: string): string => hash('sha256', token);

async function readBody<Body>(
  request: IncomingMessage,
  schema: z.ZodType<Body>,
): Promise<Body> {
  if (!(Number(request.headers['content-length']) <= MAX_BODY_MIB * 2 ** 20))
    throw new InputError(
      `The body needs a Content-Length of at most ${MAX_BODY_MIB} MiB.`,
    );
  const body = await json(request).catch(() => {
    throw new InputError('The body is not JSON.');
  });
  const { data, error } = schema.safeParse(body);
  if (error) throw new InputError(z.prettifyError(error));
  return data;
}

/** Serves a JSON API to the one who holds the token, and to nobody else. */
export async function serveControl(
  { host, port, digest }: Address & { digest: string },
  answer: (request: ControlRequest) => Promise<object>,
): Promise<Listener> {
  const server = createServer(
    { keepAliveTimeout: 60_000 },
    (request, response) => {
      const send = (status: number, body: object): void => {
        response
          .writeHead(status, { 'content-type': 'application/json' })
          .end(JSON.stringify(body));
      };
      const [, token = ''] =
        /^Bearer (.+)$/.exec(request.headers.authorization ?? '') ?? [];
      if (
        !timingSafeEqual(Buffer.from(tokenDigest(token)), Buffer.from(digest))
      ) {
        send(401, { error: 'The bearer token is missing or wrong.' });
        return;
      }
      answer({
        route: `${request.method} ${request.url}`,
        body: schema => readBody(request, schema),
      }).then(
        body => send(200, body),
        ({ name, message }) =>
          send(STATUS_OF_ERROR[name] ?? 500, { error: message }),
      );
    },
  );
  await once(server.listen(port, host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const closed = new Promise(done => server.close(done));
      server.closeAllConnections();
      await closed;
    },
  };
}
