import http, { ClientRequest } from 'node:http';
import https from 'node:https';
import { Answer, atTimeout, KeptBody, noAnswer, Sending } from './Answer';
import { LoadTarget } from './LoadTarget';

function codeOf({ code }: NodeJS.ErrnoException): string {
  return code ?? 'network error';
}

/** Sends single HTTP/1.1 requests. It follows no redirect and uses no proxy. */
export class HttpSender {
  private readonly open = new Set<ClientRequest>();
  private readonly pool = {
    keepAlive: true,
    scheduling: 'fifo',
    timeout: 4000,
    // With fewer, each burst opens connections anew, which delays the load and makes the next burst.
    maxFreeSockets: 1024,
  } as const;
  private readonly httpPool = new http.Agent(this.pool);
  private readonly httpsPool = new https.Agent(this.pool);
  private closed = false;

  get inFlight(): number {
    return this.open.size;
  }

  /** A write always has a connection of its own, so that none is sent twice. */
  send(target: LoadTarget, sending: Sending): Promise<Answer> {
    if (this.closed) return Promise.resolve(noAnswer('closed'));
    const { options, body } = target;
    const { timeoutMs, keepBytes, signal } = sending;
    const reuse =
      sending.reuse && (options.method === 'GET' || options.method === 'HEAD');
    const [transport, pool] =
      options.protocol === 'https:'
        ? [https, this.httpsPool]
        : [http, this.httpPool];
    const startedAt = performance.now();
    return new Promise(resolve => {
      const request = transport.request({
        ...options,
        agent: reuse && pool,
        signal,
      });
      let answered = false;
      const open = this.open.add(request);
      const timer = atTimeout(timeoutMs, () => {
        if (end(noAnswer('timeout'))) request.destroy();
      });
      function end(answer: Answer | Promise<Answer>): boolean {
        clearTimeout(timer);
        resolve(answer);
        return open.delete(request);
      }

      request.on('response', response => {
        answered = true;
        const kept = new KeptBody(keepBytes);
        response.on('error', error => end(noAnswer(codeOf(error))));
        response.on('data', chunk => kept.add(chunk));
        response.on('end', () =>
          end(kept.toAnswer(response.statusCode, response.headers)),
        );
      });
      request.on('error', error => {
        const code = codeOf(error);
        // A kept-alive connection that the server had already closed says nothing about the service.
        const stale =
          request.reusedSocket &&
          !answered &&
          open.has(request) &&
          ['ECONNRESET', 'EPIPE'].includes(code);
        end(
          stale
            ? this.send(target, {
                ...sending,
                reuse: false,
                timeoutMs: startedAt + timeoutMs - performance.now(),
              })
            : noAnswer(code),
        );
      });
      if (body !== undefined)
        request.setHeader('content-length', Buffer.byteLength(body));
      request.end(body);
    });
  }

  close(): void {
    this.closed = true;
    this.open.forEach(request => request.destroy());
    this.httpPool.destroy();
    this.httpsPool.destroy();
  }
}
