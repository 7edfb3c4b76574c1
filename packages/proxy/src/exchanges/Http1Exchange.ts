import {
  Agent,
  ClientRequest,
  IncomingHttpHeaders,
  IncomingMessage,
  request,
  ServerResponse,
} from 'node:http';
import { finished } from 'node:stream/promises';
import { Address, Ending, Exchange, Forwarding } from './Exchange';

const OF_ONE_CONNECTION = /^(connection|keep-alive|expect|trailer)$/i;
const OF_ONE_REPLY = /^(connection|keep-alive|transfer-encoding|trailer)$/i;

const used = new WeakSet<object>();

export function without(names: RegExp, rawHeaders: string[]): string[] {
  return rawHeaders.filter(
    (_, index) => !names.test(rawHeaders[index - (index % 2)]),
  );
}

export class Http1Exchange implements Exchange {
  readonly method: string;
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly isGrpc = false;
  readonly ended: Promise<Ending>;
  readonly isOnReusedConnection: boolean;
  onBody?: (chunk: Buffer) => void;
  isOver = false;
  #isCut = false;
  #outgoing?: ClientRequest;

  constructor(
    private readonly incoming: IncomingMessage,
    private readonly response: ServerResponse,
    private readonly agent: Agent,
  ) {
    this.method = incoming.method!;
    this.path = incoming.url!;
    this.headers = incoming.headers;
    this.isOnReusedConnection = used.has(incoming.socket);
    used.add(incoming.socket);
    this.ended = new Promise(resolve =>
      response.once('close', () => {
        this.isOver = true;
        if (response.writableEnded && !this.#isCut) {
          resolve({ end: 'answered', status: response.statusCode });
          return;
        }
        this.#outgoing?.destroy();
        resolve({ end: this.#isCut ? 'cut' : 'abandoned' });
      }),
    );
  }

  /** The caller is told to open a new connection for its next call. */
  closeAfterwards(): void {
    this.response.shouldKeepAlive = false;
  }

  forward(
    upstream: Address,
    { loseReply, exactlyOnce }: Forwarding = {},
  ): void {
    const { incoming, response, method, path, headers } = this;
    const hasBody =
      'transfer-encoding' in headers || Number(headers['content-length']) > 0;
    const outgoing = (this.#outgoing = request({
      ...upstream,
      agent: !exactlyOnce && this.agent,
      method,
      path,
      headers: [
        ...without(OF_ONE_CONNECTION, incoming.rawHeaders),
        // Node would otherwise send an empty POST in chunks, which some servers refuse.
        ...(!hasBody && !('content-length' in headers) && /^P/.test(method)
          ? ['Content-Length', '0']
          : []),
      ],
    }));
    let isAnswered = false;
    outgoing.on('response', answer => {
      isAnswered = true;
      answer.on('error', () => this.reset());
      if (loseReply) {
        this.reset();
        return;
      }
      this.#orReset(() => this.#relay(answer));
    });
    outgoing.on('error', () => {
      // The dependency closed an idle connection just as we took it, which is our doing.
      const isStale = outgoing.reusedSocket && !isAnswered && !this.isOver;
      if (isStale && !hasBody && ['GET', 'HEAD'].includes(method))
        this.forward(upstream, { loseReply, exactlyOnce: true });
      else if (!response.writableEnded) this.reset();
    });
    if (hasBody) incoming.pipe(outgoing);
    else outgoing.end();
    if (hasBody && this.onBody) incoming.on('data', this.onBody);
  }

  reply(status: number, headers: Record<string, string>, body: string): void {
    this.discardBody();
    this.response.writeHead(status, headers).end(body);
  }

  async discardBody(): Promise<void> {
    const { incoming, onBody } = this;
    if (onBody && !incoming.readableFlowing) incoming.on('data', onBody);
    await finished(incoming.resume()).catch(() => {});
  }

  reset(): void {
    if (this.isOver || this.#isCut) return;
    this.#isCut = true;
    const { socket } = this.incoming;
    if (socket.writable) socket.resetAndDestroy();
    else socket.destroy();
  }

  disconnect(): void {
    this.reset();
  }

  #relay(answer: IncomingMessage): void {
    const { response } = this;
    const { statusCode, rawHeaders, headers } = answer;
    response.writeHead(statusCode!, without(OF_ONE_REPLY, rawHeaders));
    // A stream of events may say nothing for a long while.
    if (!('content-length' in headers)) response.flushHeaders();
    answer.on('end', () =>
      this.#orReset(() => response.addTrailers(answer.trailers)),
    );
    answer.pipe(response);
  }

  /** Node reads some replies that it refuses to write, and one of those must not end the proxy. */
  #orReset(write: () => void): void {
    try {
      write();
    } catch {
      this.reset();
    }
  }
}
