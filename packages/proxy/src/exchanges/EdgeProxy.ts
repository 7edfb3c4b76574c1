import { once } from 'node:events';
import http, { Agent, IncomingMessage } from 'node:http';
import http2, { ServerHttp2Session } from 'node:http2';
import net, { AddressInfo, Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Address, Exchange } from './Exchange';
import { Http1Exchange, without } from './Http1Exchange';
import { Http2Exchange } from './Http2Exchange';

/** Shorter than servers keep an idle connection, so that we seldom take one that they are closing. */
const UPSTREAM_IDLE_MS = 1000;
/** After this long, a silent caller may be waiting for the server to speak first. */
const GREETING_MS = 200;
const QUIET_MS = 250;
const H2C_OFFER = /^(connection|upgrade|http2-settings)$/i;
const HTTP2_PREFACE = 'PRI ';
const REQUEST_LINE = new RegExp(`^(${http.METHODS.join('|')}) (\\/|\\*|http)`);

export interface EdgeHandler {
  /** Decides a call's fate. If it throws, the call is reset. */
  call(exchange: Exchange): void | Promise<void>;
  /** Where a connection goes that is passed on unread. Undefined resets it. */
  upstream(): Address | undefined;
  /** Told of each connection that speaks no plain HTTP. */
  opaque?(): void;
}

function join(caller: Socket, server: Socket): void {
  server.on('error', () => caller.destroy()).pipe(caller);
  caller.once('close', () => server.destroy()).pipe(server);
}

/** One port that speaks HTTP/1.1, HTTP/2 and gRPC, and passes anything else on as it is. */
export class EdgeProxy {
  port = 0;
  readonly #agent = new Agent({ keepAlive: true, timeout: UPSTREAM_IDLE_MS });
  /** With the time at which each last ended an HTTP/1 call, or infinity while it is in use. */
  readonly #sockets = new Map<Socket, number>();
  readonly #sessions = new Set<ServerHttp2Session>();
  readonly #calls = new Set<Http1Exchange>();
  #isClosing = false;

  readonly #server = net.createServer(
    { allowHalfOpen: true, noDelay: true },
    socket => this.#accept(socket),
  );

  readonly #http1 = http
    .createServer(
      {
        keepAliveTimeout: 0,
        requestTimeout: 0,
        maxHeaderSize: 128 * 1024,
        requireHostHeader: false,
      },
      (incoming, response) => {
        const { socket } = incoming;
        const exchange = new Http1Exchange(incoming, response, this.#agent);
        this.#sockets.set(socket, Infinity);
        this.#calls.add(exchange);
        exchange.ended.then(() => {
          this.#calls.delete(exchange);
          if (!socket.destroyed) this.#sockets.set(socket, Date.now());
        });
        if (this.#isClosing) exchange.closeAfterwards();
        this.#decide(exchange);
      },
    )
    .on('upgrade', (incoming, socket, head) =>
      this.#upgrade(incoming, socket as Socket, head),
    );

  readonly #http2 = http2
    .createServer()
    .on('session', session => {
      this.#sessions.add(session.on('error', () => {}));
      session.once('close', () => this.#sessions.delete(session));
    })
    .on('stream', (stream, headers) =>
      this.#decide(new Http2Exchange(stream, headers)),
    );

  private constructor(private readonly handler: EdgeHandler) {}

  static async listen(at: Address, handler: EdgeHandler): Promise<EdgeProxy> {
    const proxy = new EdgeProxy(handler);
    await once(proxy.#server.listen(at.port, at.host), 'listening');
    proxy.port = (proxy.#server.address() as AddressInfo).port;
    return proxy;
  }

  /**
   * For up to `drainMs`, calls in flight finish. A busy connection is asked to close after its next
   * call, since closing it ourselves could cut one that is on its way.
   */
  async close(drainMs = 0): Promise<void> {
    this.#isClosing = true;
    const closed = new Promise(done => this.#server.close(done));
    this.#calls.forEach(call => call.closeAfterwards());
    this.#sessions.forEach(session => session.close());
    const until = Date.now() + drainMs;
    while (this.#sockets.size > 0 && Date.now() < until) {
      for (const [socket, lastUsed] of this.#sockets)
        if (Date.now() - lastUsed > QUIET_MS) socket.destroySoon();
      await sleep(10);
    }
    for (const socket of this.#sockets.keys()) socket.destroy();
    this.#agent.destroy();
    await closed;
  }

  async #decide(exchange: Exchange): Promise<void> {
    try {
      await this.handler.call(exchange);
    } catch {
      exchange.reset();
    }
  }

  #accept(socket: Socket): void {
    this.#sockets.set(socket, Date.now());
    socket.on('error', () => socket.destroy());
    let greeter: Socket | undefined;
    let greeting: NodeJS.Timeout | undefined = undefined;
    const forgetGreeting = (): void => {
      clearTimeout(greeting);
      greeter?.destroy();
      greeter = undefined;
    };
    const hangUp = (): void => void socket.destroy();
    const sniff = (first: Buffer): void => {
      forgetGreeting();
      socket.off('end', hangUp).pause().unshift(first);
      this.#sockets.set(socket, Infinity);
      const start = first.toString('latin1', 0, 24);
      if (start.startsWith(HTTP2_PREFACE)) {
        // Node's HTTP/2 server takes the end of the caller's data for no end of the connection.
        socket.allowHalfOpen = false;
        this.#http2.emit('connection', socket);
      } else if (REQUEST_LINE.test(start)) this.#speakHttp1(socket);
      else this.#pass(socket, this.#connect(socket));
    };
    greeting = setTimeout(() => {
      const upstream = this.handler.upstream();
      greeter = upstream && net.connect(upstream).on('error', () => {});
      greeter?.once('readable', () => {
        if (!greeter?.readableLength) return;
        socket.off('data', sniff).off('end', hangUp);
        this.#pass(socket, greeter);
      });
    }, GREETING_MS);
    socket.once('data', sniff).once('end', hangUp);
    socket.once('close', () => {
      forgetGreeting();
      this.#sockets.delete(socket);
    });
  }

  #connect(caller: Socket): Socket | undefined {
    const upstream = this.handler.upstream();
    if (!upstream) caller.resetAndDestroy();
    return (
      upstream &&
      net.connect({ ...upstream, allowHalfOpen: true, noDelay: true })
    );
  }

  #pass(caller: Socket, server?: Socket): void {
    this.#sockets.set(caller, Infinity);
    this.handler.opaque?.();
    if (server) join(caller, server);
  }

  /** A WebSocket is passed on as it is. An offer of HTTP/2, which Java makes, is declined, so that its calls stay in sight. */
  #upgrade(incoming: IncomingMessage, caller: Socket, head: Buffer): void {
    const { method, url, rawHeaders, headers } = incoming;
    const isOffer = headers.upgrade === 'h2c';
    const lines = (isOffer ? without(H2C_OFFER, rawHeaders) : rawHeaders).map(
      (text, index) => (index % 2 ? `${text}\r\n` : `${text}: `),
    );
    const start = `${method} ${url} HTTP/1.1\r\n${lines.join('')}\r\n`;
    caller.pause().unshift(Buffer.concat([Buffer.from(start, 'latin1'), head]));
    if (isOffer) this.#speakHttp1(caller);
    else this.#pass(caller, this.#connect(caller));
  }

  #speakHttp1(socket: Socket): void {
    this.#http1.emit('connection', socket);
    socket.resume();
  }
}
