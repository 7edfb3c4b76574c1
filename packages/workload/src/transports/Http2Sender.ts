import { IncomingHttpHeaders } from 'node:http';
import { ClientHttp2Session, connect, constants } from 'node:http2';
import { Answer, atTimeout, KeptBody, noAnswer, Sending } from './Answer';
import { LoadTarget, originOf } from './LoadTarget';

/** A connection reaches one replica, so even a heavy load keeps opening new ones. It is under the usual limit of 100 streams. */
const CALLS_PER_CONNECTION = 20;
const REUSE_WITHIN_MS = 1000;

interface Connection {
  session: ClientHttp2Session;
  /** It takes no new call after this many more, or after this time. */
  callsLeft: number;
  until: number;
  openCalls: number;
}

function isSpent({ session, callsLeft, until }: Connection): boolean {
  return (
    callsLeft === 0 ||
    performance.now() > until ||
    session.closed ||
    session.destroyed
  );
}

function closeIfSpent(connection: Connection): void {
  if (connection.openCalls === 0 && isSpent(connection))
    connection.session.destroy();
}

function codeOf(error: NodeJS.ErrnoException): string {
  const { code = 'network error' } = (error.cause ?? error) as typeof error;
  return code;
}

/** Sends single POSTs over HTTP/2. Unlike a gRPC library, it never backs off, so a recovery shows at once. */
export class Http2Sender {
  private readonly sessions = new Set<ClientHttp2Session>();
  private readonly shared = new Map<string, Connection>();
  private closed = false;
  inFlight = 0;

  send(target: LoadTarget, sending: Sending): Promise<Answer> {
    if (this.closed) return Promise.resolve(noAnswer('closed'));
    const { options, body } = target;
    const { timeoutMs, reuse, keepBytes, signal } = sending;
    const { host, ...headers } = options.headers;
    const startedAt = performance.now();
    const origin = originOf(target);
    const connection = reuse
      ? this.sharedWith(origin)
      : this.connect(origin, 1);
    connection.callsLeft--;
    connection.openCalls++;
    this.inFlight++;
    return new Promise<Answer>(resolve => {
      const stream = connection.session.request(
        {
          ...headers,
          ...(host && { ':authority': host }),
          ':method': 'POST',
          ':path': options.path,
        },
        { signal },
      );
      const kept = new KeptBody(keepBytes);
      const received: IncomingHttpHeaders = {};
      let error: string | undefined;
      const timer = atTimeout(timeoutMs, () => {
        resolve(noAnswer('timeout'));
        stream.destroy();
      });
      stream.on('response', more => Object.assign(received, more));
      stream.on('trailers', more => Object.assign(received, more));
      stream.on('data', chunk => kept.add(chunk));
      stream.on('error', cause => (error = codeOf(cause)));
      stream.on('close', () => {
        clearTimeout(timer);
        const status = Number(received[':status']);
        // The server promises that it did nothing with a stream that it refused.
        if (reuse && stream.rstCode === constants.NGHTTP2_REFUSED_STREAM)
          resolve(
            this.send(target, {
              ...sending,
              reuse: false,
              timeoutMs: startedAt + timeoutMs - performance.now(),
            }),
          );
        else if ('grpc-status' in received || (status && status !== 200))
          resolve(kept.toAnswer(status, received));
        else resolve(noAnswer(error ?? 'ECONNRESET'));
      });
      stream.end(body);
    }).finally(() => {
      this.inFlight--;
      connection.openCalls--;
      closeIfSpent(connection);
    });
  }

  close(): void {
    this.closed = true;
    this.sessions.forEach(session => session.destroy());
  }

  private connect(origin: string, callsLeft: number): Connection {
    const session = connect(origin);
    this.sessions.add(session);
    // Each of its streams reports the error.
    session.on('error', () => {});
    session.on('close', () => this.sessions.delete(session));
    return {
      session,
      callsLeft,
      until: performance.now() + REUSE_WITHIN_MS,
      openCalls: 0,
    };
  }

  private sharedWith(origin: string): Connection {
    const last = this.shared.get(origin);
    if (last && !isSpent(last)) return last;
    if (last) closeIfSpent(last);
    const next = this.connect(origin, CALLS_PER_CONNECTION);
    this.shared.set(origin, next);
    return next;
  }
}
