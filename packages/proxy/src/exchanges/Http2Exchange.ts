import {
  ClientHttp2Session,
  ClientHttp2Stream,
  connect,
  constants,
  Http2Session,
  Http2Stream,
  IncomingHttpHeaders,
  ServerHttp2Stream,
} from 'node:http2';
import { isIPv6 } from 'node:net';
import { finished } from 'node:stream/promises';
import { Address, Ending, Exchange, Forwarding } from './Exchange';

const GRPC_UNAVAILABLE = 14;

/** Each caller's connection has its own to each upstream, so that a loss reaches it as it would without us. */
const upstreams = new WeakMap<Http2Session, Map<string, ClientHttp2Session>>();

function sessionTo(
  { host, port }: Address,
  caller: Http2Session,
): ClientHttp2Session {
  if (!upstreams.has(caller)) {
    upstreams.set(caller, new Map());
    caller.once('close', () =>
      upstreams.get(caller)!.forEach(session => session.destroy()),
    );
  }
  const sessions = upstreams.get(caller)!;
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const known = sessions.get(url);
  if (known && !known.closed && !known.destroyed) return known;
  const session = connect(url).on('error', () => {});
  sessions.set(url, session);
  return session;
}

/** Node reads some headers that it refuses to write, and those must not end the proxy. */
function orDestroy(stream: Http2Stream, write: () => unknown): void {
  try {
    write();
  } catch (error) {
    stream.destroy(error as Error);
  }
}

function passTrailers(from: Http2Stream, to: Http2Stream): void {
  let trailers: IncomingHttpHeaders = {};
  from.once('trailers', received => (trailers = received));
  to.once('wantTrailers', () =>
    orDestroy(to, () => to.closed || to.sendTrailers(trailers)),
  );
}

export class Http2Exchange implements Exchange {
  readonly method: string;
  readonly path: string;
  readonly isGrpc: boolean;
  readonly ended: Promise<Ending>;
  readonly isOnReusedConnection = false;
  onBody?: (chunk: Buffer) => void;
  isOver = false;
  #ending: Ending = { end: 'abandoned' };
  #outgoing?: ClientHttp2Stream;

  constructor(
    private readonly stream: ServerHttp2Stream,
    readonly headers: IncomingHttpHeaders,
  ) {
    this.method = headers[':method']!;
    this.path = headers[':path'] ?? '';
    this.isGrpc = /^application\/grpc/.test(headers['content-type'] ?? '');
    stream.on('error', () => {});
    this.ended = new Promise(resolve =>
      stream.once('close', () => {
        this.isOver = true;
        this.#outgoing?.close(constants.NGHTTP2_CANCEL);
        resolve(this.#ending);
      }),
    );
  }

  forward(upstream: Address, { loseReply }: Forwarding = {}): void {
    const { stream } = this;
    const session = sessionTo(upstream, stream.session!);
    const hasBody = !stream.endAfterHeaders;
    const outgoing = (this.#outgoing = session.request(this.headers, {
      endStream: !hasBody,
      waitForTrailers: hasBody,
    }));
    let status: number | undefined;
    const answered = (last: IncomingHttpHeaders): void => {
      const code = last['grpc-status'];
      this.#ending = {
        end: 'answered',
        status,
        grpcStatus: code === undefined ? undefined : Number(code),
      };
    };
    outgoing.on('error', () => {});
    outgoing.once('response', (headers, flags) => {
      if (loseReply) this.reset();
      if (stream.destroyed || stream.closed) return;
      status = headers[':status'];
      if (flags & constants.NGHTTP2_FLAG_END_STREAM) {
        answered(headers);
        orDestroy(stream, () => stream.respond(headers, { endStream: true }));
        outgoing.resume();
        return;
      }
      orDestroy(stream, () =>
        stream.respond(headers, { waitForTrailers: true }),
      );
      passTrailers(outgoing, stream);
      outgoing.once('trailers', answered);
      // Node ends a stream's data even where the stream was cut.
      outgoing.pipe(stream, { end: false });
      outgoing.once('end', () => {
        if (outgoing.rstCode || session.destroyed) return;
        if (this.#ending.end === 'abandoned' && !stream.closed) answered({});
        stream.end();
      });
    });
    outgoing.once('close', () => {
      if (this.#ending.end === 'answered') stream.end();
      else if (session.destroyed) this.disconnect();
      else this.reset();
    });
    if (!hasBody) {
      stream.resume();
      return;
    }
    passTrailers(stream, outgoing);
    stream.pipe(outgoing, { end: false });
    if (this.onBody) stream.on('data', this.onBody);
    stream.once('end', () => stream.rstCode || outgoing.end());
  }

  reply(status: number, headers: Record<string, string>, body: string): void {
    const { stream } = this;
    if (stream.destroyed || stream.closed) return;
    this.discardBody();
    if (!this.isGrpc) {
      this.#ending = { end: 'answered', status };
      stream.respond({ ...headers, ':status': status });
      if (!stream.writableEnded) stream.end(body);
      return;
    }
    this.#ending = {
      end: 'answered',
      status: 200,
      grpcStatus: GRPC_UNAVAILABLE,
    };
    stream.respond(
      {
        ':status': 200,
        'content-type': 'application/grpc',
        'grpc-status': GRPC_UNAVAILABLE,
        'grpc-message': 'Injected by Faultline',
      },
      { endStream: true },
    );
  }

  async discardBody(): Promise<void> {
    const { stream, onBody } = this;
    if (onBody && !stream.readableFlowing) stream.on('data', onBody);
    await finished(stream.resume(), { writable: false }).catch(() => {});
  }

  reset(): void {
    if (this.stream.destroyed || this.stream.closed) return;
    this.#ending = { end: 'cut' };
    this.stream.destroy(new Error('Reset'));
  }

  disconnect(): void {
    if (this.stream.destroyed || this.stream.closed) return;
    this.#ending = { end: 'cut' };
    // This code is how gRPC clients learn that a server is unavailable.
    this.stream.session!.destroy(undefined, constants.NGHTTP2_CONNECT_ERROR);
  }
}
