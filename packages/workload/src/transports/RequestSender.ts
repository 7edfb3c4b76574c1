import http, { ClientRequest } from 'node:http';
import https from 'node:https';
import { LoadTarget } from './LoadTarget';

export interface Outcome {
  /** The cause, if the request failed. */
  failure?: string;
  latencyMs: number;
}

/** Sends single requests and says how each ended. It follows no redirect and uses no proxy. */
export class RequestSender {
  private readonly open = new Set<ClientRequest>();
  private readonly pool = {
    keepAlive: true,
    scheduling: 'fifo',
    timeout: 4000,
  } as const;
  private readonly httpPool = new http.Agent(this.pool);
  private readonly httpsPool = new https.Agent(this.pool);
  private closed = false;

  constructor(private readonly timeoutMs: number) {}

  get inFlight(): number {
    return this.open.size;
  }

  /** Without `reuse`, the request has a connection of its own. Writes always do, so that none is sent twice. */
  async send(target: LoadTarget, reuse: boolean): Promise<Outcome> {
    const startedAt = performance.now();
    const isRead = ['GET', 'HEAD'].includes(target.options.method!);
    const failure = await this.attempt(
      target,
      reuse && isRead,
      startedAt + this.timeoutMs,
    );
    return { failure, latencyMs: performance.now() - startedAt };
  }

  close(): void {
    this.closed = true;
    this.open.forEach(request => request.destroy());
    this.httpPool.destroy();
    this.httpsPool.destroy();
  }

  private attempt(
    target: LoadTarget,
    reuse: boolean,
    deadline: number,
  ): Promise<string | undefined> {
    const [transport, pool] =
      target.options.protocol === 'https:'
        ? [https, this.httpsPool]
        : [http, this.httpPool];
    return new Promise(resolve => {
      const request = transport.request({
        ...target.options,
        agent: reuse && pool,
      });
      let answered = false;
      const timer = setTimeout(
        // After a stall of this process, a reply that has already arrived is read first.
        () => setImmediate(() => end('timeout')),
        Math.max(0, deadline - performance.now()),
      );
      const open = this.open.add(request);
      function end(failure?: string | Promise<string | undefined>): void {
        if (!open.delete(request)) return;
        clearTimeout(timer);
        resolve(failure);
        if (failure === 'timeout') request.destroy();
      }
      const causeOf = (error: NodeJS.ErrnoException) =>
        error.code ?? 'network error';

      request.on('response', response => {
        answered = true;
        const status = response.statusCode!;
        const expected = target.expectedStatus
          ? status === target.expectedStatus
          : status < 400;
        response.on('error', error => end(causeOf(error)));
        response.on('end', () => end(expected ? undefined : `HTTP ${status}`));
        response.resume();
      });
      request.on('error', error => {
        const cause = causeOf(error);
        // A kept-alive connection that the server had already closed says nothing about the service.
        const stale =
          request.reusedSocket &&
          !answered &&
          ['ECONNRESET', 'EPIPE'].includes(cause);
        end(
          stale && open.has(request) && !this.closed
            ? this.attempt(target, false, deadline)
            : cause,
        );
      });
      request.end(target.body);
    });
  }
}
