import { once } from 'node:events';
import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { register } from 'prom-client';
import { log } from './log';
import { httpServerDuration } from './metrics';
import { Refusal, Route, RouteRequest, Routes } from './Route';
import { Tracer } from './Tracer';

// Callers reconnect this often, so they find new replicas and look the name up again.
const MAX_CONNECTION_AGE_MS = 5000;
const MAX_BODY_BYTES = 1024 * 1024;

function compile(routes: Routes, measured: boolean) {
  return Object.entries(routes).map(([name, handle]) => {
    const [method, template] = name.split(' ');
    const pattern = new RegExp(`^${template.replace('{id}', '([^/]+)')}$`);
    const labels = { http_request_method: method, http_route: template };
    return { name, method, template, pattern, labels, handle, measured };
  });
}

async function readBody(request: IncomingMessage) {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES)
    throw new Refusal(413, 'The body is larger than 1 MiB');
  try {
    return JSON.parse((await text(request)) || '{}') ?? {};
  } catch {
    throw new Refusal(400, 'The body is not JSON');
  }
}

async function answer(
  handle: Route,
  request: IncomingMessage,
  parts: Pick<RouteRequest, 'id' | 'query'>,
): Promise<{ status: number; body?: unknown; error?: string }> {
  try {
    const body = await handle({
      ...parts,
      headers: request.headers,
      body: await readBody(request),
    });
    return { status: body === undefined ? 204 : 200, body };
  } catch (cause) {
    const error = (cause as Error).message;
    const status = cause instanceof Refusal ? cause.status : 500;
    return { status, body: { error }, error };
  }
}

/** Serves the routes with metrics and traces, beside `/metrics` and `/healthz`. Gives a way to stop. */
export async function serveHttp(options: {
  host: string;
  port: number;
  routes: Routes;
  /** Routes for operators, which are neither counted nor traced. */
  adminRoutes?: Routes;
  tracer: Tracer;
}): Promise<{ drain(): void; close(): Promise<void> }> {
  const routes = [
    ...compile(options.routes, true),
    ...compile(
      { ...options.adminRoutes, 'GET /healthz': () => ({ status: 'ok' }) },
      false,
    ),
  ];
  // A series that first appears with a count above zero is invisible to `rate()`.
  for (const { labels } of routes.filter(route => route.measured)) {
    for (const status of [200, 500])
      httpServerDuration.zero({ ...labels, http_response_status_code: status });
  }
  const openedAt = new WeakMap<Socket, number>();
  let draining = false;

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const send = ({ status, body }: { status: number; body?: unknown }) => {
      const age = Date.now() - openedAt.get(request.socket)!;
      if (draining || age > MAX_CONNECTION_AGE_MS)
        response.setHeader('connection', 'close');
      response.statusCode = status;
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify(body));
    };
    const url = new URL(`http://shop${request.url}`);
    if (url.pathname === '/metrics') {
      response.setHeader('content-type', register.contentType);
      response.end(await register.metrics());
      return;
    }
    const route = routes.find(
      ({ method, pattern }) =>
        method === request.method && pattern.test(url.pathname),
    );
    if (!route) {
      send({ status: 404, body: { error: 'There is no such route' } });
      return;
    }
    const parts = {
      id: route.pattern.exec(url.pathname)![1],
      query: url.searchParams,
    };
    if (!route.measured) {
      send(await answer(route.handle, request, parts));
      return;
    }
    const stopTimer = httpServerDuration.startTimer(route.labels);
    await options.tracer.inSpan(
      {
        name: route.name,
        kind: 'SERVER',
        traceparent: request.headers.traceparent,
        tags: {
          'http.method': route.method,
          'http.route': route.template,
          'http.path': url.pathname,
          'http.target': url.pathname + url.search,
        },
      },
      async ({ tags, traceId }) => {
        const result = await answer(route.handle, request, parts);
        const { status, error } = result;
        send(result);
        stopTimer({ http_response_status_code: status });
        tags['http.status_code'] = String(status);
        if (status < 500) return;
        tags.error = String(error);
        log('error', 'Request failed', { route: route.name, error, traceId });
      },
    );
  }

  const server = createServer(
    { keepAliveTimeout: 60_000 },
    (request, response) =>
      handle(request, response).catch(error => response.destroy(error)),
  );
  server.on('connection', socket => openedAt.set(socket, Date.now()));
  await once(server.listen(options.port, options.host), 'listening');
  return {
    drain() {
      draining = true;
    },
    async close() {
      await once(server.close(), 'close');
    },
  };
}
