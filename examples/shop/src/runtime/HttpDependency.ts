import { Agent, IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Gauge } from 'prom-client';
import { httpClientDuration } from './metrics';
import { Refusal } from './Route';
import { CallPolicy } from './settings';
import { Span, SpanOptions, Tracer } from './Tracer';
import { CallError, withPolicy } from './withPolicy';

export interface Call<T> {
  method?: 'GET' | 'POST' | 'PUT';
  path: string;
  body?: object;
  /** Whether a successful reply can be used. */
  isUsable?(reply: T): boolean;
  /** Used only where the variant turns the fallback on. */
  fallback(): T;
  span?: Partial<SpanOptions>;
}

const count = (groups: NodeJS.ReadOnlyDict<unknown[]>) =>
  Object.values(groups).flat().length;

function measurePool(agent: Agent, size: number): void {
  const gauges: [string, string, () => number][] = [
    ['max', 'Connections allowed.', () => size],
    ['used', 'Connections in use.', () => count(agent.sockets)],
    ['pending_requests', 'Calls waiting.', () => count(agent.requests)],
  ];
  for (const [name, help, read] of gauges) {
    const gauge: Gauge = new Gauge({
      name: `db_client_connection_${name}`,
      help,
      collect: () => gauge.set(read()),
    });
  }
}

/** Calls another service over kept-alive connections, with metrics and spans. */
export class HttpDependency {
  private readonly agent: Agent;

  constructor(
    private readonly name: string,
    private readonly url: string,
    private readonly policy: CallPolicy,
    private readonly tracer: Tracer,
  ) {
    this.agent = new Agent({
      keepAlive: true,
      maxSockets: policy.pool?.size,
      timeout: 5000,
      family: 4,
    });
    if (policy.pool) measurePool(this.agent, policy.pool.size);
    for (const [status, error] of [
      ['200', ''],
      ['500', '500'],
      ['', 'timeout'],
      ['', 'connection'],
    ])
      httpClientDuration.zero(this.labels(status, error));
  }

  call<T>(call: Call<T>): Promise<T> {
    const method = call.method ?? 'GET';
    const options: SpanOptions = {
      name: method,
      kind: 'CLIENT',
      peer: this.name,
      ...call.span,
      tags: {
        'http.method': method,
        'http.target': call.path,
        ...call.span?.tags,
      },
    };
    return withPolicy(
      this.policy,
      () => this.tracer.inSpan(options, span => this.attempt(call, span)),
      call.fallback,
    );
  }

  private labels(status: string, error: string) {
    return {
      server_address: this.name,
      http_response_status_code: status,
      error_type: error,
    };
  }

  private async attempt<T>(call: Call<T>, span: Span): Promise<T> {
    const stopTimer = httpClientDuration.startTimer();
    let status = '';
    try {
      const response = await this.send(call, span);
      status = String(response.statusCode);
      span.tags['http.status_code'] = status;
      const body = await text(response);
      if (status === '404') throw new Refusal(404, 'There is no such item');
      if (status !== '200') throw new CallError(this.name, status);
      const reply = JSON.parse(body);
      if (call.isUsable?.(reply) === false)
        throw new CallError(this.name, 'malformed_reply');
      stopTimer(this.labels(status, ''));
      return reply;
    } catch (cause) {
      const error = cause instanceof Refusal ? cause : this.classify(cause);
      stopTimer(this.labels(status, 'type' in error ? error.type : status));
      throw error;
    }
  }

  private classify(cause: unknown): CallError {
    if (cause instanceof CallError) return cause;
    if (cause instanceof SyntaxError)
      return new CallError(this.name, 'malformed_reply');
    const { syscall } = cause as NodeJS.ErrnoException;
    return new CallError(
      this.name,
      syscall === 'getaddrinfo' ? 'dns' : 'connection',
    );
  }

  private send<T>(call: Call<T>, span: Span): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const outgoing = request(this.url + call.path, {
        method: call.method,
        agent: this.agent,
        headers: {
          'content-type': 'application/json',
          traceparent: span.traceparent,
        },
      });
      const failAfter = (ms: number, type: string) =>
        setTimeout(() => {
          const error = new CallError(this.name, type);
          // A request that still waits for a connection emits no error.
          reject(error);
          outgoing.destroy(error);
        }, ms);
      const timeout = failAfter(this.policy.timeoutMs, 'timeout');
      outgoing.once('close', () => clearTimeout(timeout));
      if (this.policy.pool) {
        const wait = failAfter(this.policy.pool.waitMs, 'pool_exhausted');
        outgoing.once('socket', () => clearTimeout(wait));
      }
      outgoing.on('response', resolve).on('error', reject);
      outgoing.end(JSON.stringify(call.body));
    });
  }
}
