import {
  Agent,
  createServer,
  IncomingMessage,
  request,
  ServerResponse,
} from 'node:http';
import { LOOPBACK } from '../../protocol/api';
import { listen, Listener } from './listen';
import { Link, Network } from './Network';

// Shorter than servers keep an idle connection, so that we never use one that they are closing.
const UPSTREAM_IDLE_MS = 4000;
const CALLER_IDLE_MS = 120_000;

/** Passes each request to a ready replica. Without one, the caller's connection is reset. */
export function proxyHttp(
  network: Network,
  link: Link,
  ownPort?: number,
): Promise<Listener> {
  const agent = new Agent({ keepAlive: true, timeout: UPSTREAM_IDLE_MS });

  function forward(from: IncomingMessage, to: ServerResponse, port: number) {
    const { method, url: path, headers } = from;
    const upstream = request(
      { host: LOOPBACK, port, agent, method, path, headers },
      reply => {
        to.writeHead(reply.statusCode!, reply.headers);
        reply.on('error', () => to.destroy()).pipe(to);
      },
    );
    upstream.on('error', () => to.destroy());
    to.once('close', () => to.writableEnded || upstream.destroy());
    from.pipe(upstream);
  }

  async function handle(from: IncomingMessage, to: ServerResponse) {
    const receiver = network.pick(link.service, 'http');
    const interception =
      receiver &&
      (await network.intercept({
        ...link,
        receiver: receiver.name,
        protocol: 'http',
        connection: to,
      }));
    if (from.socket.destroyed) return;
    if (!receiver || interception?.action === 'reset') {
      from.socket.resetAndDestroy();
    } else if (interception) {
      const { status, headers, body } = interception;
      to.writeHead(status, headers).end(body);
    } else {
      forward(from, to, receiver.port);
    }
  }

  const server = createServer(
    { keepAliveTimeout: CALLER_IDLE_MS },
    (from, to) => handle(from, to).catch(() => to.destroy()),
  );
  return listen(
    server.once('close', () => agent.destroy()),
    ownPort,
  );
}
