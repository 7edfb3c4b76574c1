import {
  Agent,
  createServer,
  IncomingMessage,
  request,
  Server,
  ServerResponse,
} from 'node:http';
import { connect, Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { FaultOf } from '../../../../src/runners/api/protocol';
import {
  destinationOf,
  DRAIN_MS,
  FaultProxy,
  listenFor,
  Upstream,
} from './FaultProxy';

/** Upgraded connections, such as WebSockets, are passed on as they are. */
function tunnel(
  upstream: Upstream,
  incoming: IncomingMessage,
  client: Socket,
  head: Buffer,
): void {
  const server = connect(destinationOf(upstream, client));
  const headers = incoming.rawHeaders.map((text, index) =>
    index % 2 ? `${text}\r\n` : `${text}: `,
  );
  server.write(
    `${incoming.method} ${incoming.url} HTTP/1.1\r\n${headers.join('')}\r\n`,
    'latin1',
  );
  server.write(head);
  pipeline(client, server, client, () => {});
}

/** Answers a share of plain HTTP/1 requests itself, and forwards the rest. */
export class ErrorProxy implements FaultProxy {
  readonly description: string;
  hits = 0;
  readonly #servers: Server[] = [];
  // A connection of its own for each request, so that the proxy adds no keep-alive race.
  readonly #agent = new Agent({ keepAlive: false });
  #inFlight = 0;
  #draining = false;

  constructor(
    private readonly fault: FaultOf<'http-error'>,
    private readonly metricsPath?: string,
  ) {
    this.description = `A proxy answers ${fault.percent}% of requests with ${fault.status}`;
  }

  listen(upstream: Upstream): Promise<number> {
    const options = {
      keepAliveTimeout: 0,
      requestTimeout: 0,
      maxHeaderSize: 128 * 1024,
      requireHostHeader: false,
    };
    const server = createServer(options, (incoming, reply) => {
      this.#inFlight++;
      reply.on('close', () => this.#inFlight--);
      const isScrape = incoming.url!.split('?')[0] === this.metricsPath;
      if (
        !this.#draining &&
        !isScrape &&
        Math.random() * 100 < this.fault.percent
      )
        this.#fail(incoming, reply);
      else this.#forward(upstream, incoming, reply);
    });
    server.on('upgrade', (incoming, client, head) =>
      tunnel(upstream, incoming, client as Socket, head),
    );
    this.#servers.push(server);
    return listenFor(server, upstream);
  }

  async drain(): Promise<void> {
    this.#draining = true;
    for (const server of this.#servers) server.close();
    const until = performance.now() + DRAIN_MS;
    while (this.#inFlight > 0 && performance.now() < until) await sleep(10);
    for (const server of this.#servers) server.closeAllConnections();
  }

  #fail(incoming: IncomingMessage, reply: ServerResponse): void {
    const {
      status,
      body = '{"error":"injected by Faultline"}',
      retryAfterSeconds,
    } = this.fault;
    this.hits++;
    incoming.resume();
    reply.statusCode = status;
    reply.setHeader('content-type', 'application/json');
    if (retryAfterSeconds !== undefined)
      reply.setHeader('retry-after', retryAfterSeconds);
    reply.end(body);
  }

  #forward(
    upstream: Upstream,
    incoming: IncomingMessage,
    reply: ServerResponse,
  ): void {
    const outgoing = request({
      ...destinationOf(upstream, incoming.socket),
      agent: this.#agent,
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
    });
    outgoing.on('response', answer => {
      reply.writeHead(
        answer.statusCode!,
        answer.statusMessage,
        answer.rawHeaders,
      );
      pipeline(answer, reply, () => {});
    });
    outgoing.on('error', () => reply.destroy());
    reply.on('close', () => outgoing.destroy());
    incoming.pipe(outgoing);
  }
}
