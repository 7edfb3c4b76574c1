import { AsyncLocalStorage } from 'node:async_hooks';
import { randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { log } from './log';

const BATCH_MS = 1000;
const MAX_WAITING_SPANS = 5000;
const TRACEPARENT = /^00-([0-9a-f]{32})-([0-9a-f]{16})-0([01])$/;

export interface Span {
  traceId: string;
  /** The W3C context that makes another service's span a child of this one. */
  traceparent: string;
  tags: Record<string, string>;
}

export interface SpanOptions {
  name: string;
  kind: 'SERVER' | 'CLIENT' | 'PRODUCER' | 'CONSUMER';
  /** Without it, the parent is the span within which this one starts. */
  traceparent?: unknown;
  peer?: string;
  tags?: Record<string, string>;
}

/** Records sampled spans, and posts them in batches as Zipkin v2 JSON. */
export class Tracer {
  private readonly current = new AsyncLocalStorage<Span>();
  private waiting: object[] = [];

  constructor(
    private readonly options: {
      service: string;
      /** Tells apart the traces of two shops that share a collector. */
      namespace?: string;
      collectorUrl?: string;
      sampleRatio: number;
    },
  ) {}

  async inSpan<T>(
    options: SpanOptions,
    work: (span: Span) => Promise<T>,
  ): Promise<T> {
    const parent = TRACEPARENT.exec(
      String(options.traceparent ?? this.current.getStore()?.traceparent),
    );
    const traceId = parent?.[1] ?? randomBytes(16).toString('hex');
    const id = randomBytes(8).toString('hex');
    // Background calls, such as a consumer's polls, start no trace.
    const sampled = parent
      ? parent[3] === '1'
      : options.kind === 'SERVER' && Math.random() < this.options.sampleRatio;
    const { peer } = options;
    const span: Span = {
      traceId,
      traceparent: `00-${traceId}-${id}-0${Number(sampled)}`,
      tags: { ...options.tags, ...(peer && { 'peer.service': peer }) },
    };
    const timestamp = Date.now() * 1000;
    const started = performance.now();
    try {
      return await this.current.run(span, work, span);
    } catch (error) {
      span.tags.error = String(error);
      throw error;
    } finally {
      if (sampled) {
        this.record({
          traceId,
          id,
          parentId: parent?.[2],
          name: options.name,
          kind: options.kind,
          timestamp,
          duration: Math.ceil((performance.now() - started) * 1000),
          localEndpoint: { serviceName: this.options.service },
          remoteEndpoint: peer && { serviceName: peer },
          tags: { ...span.tags, 'k8s.namespace.name': this.options.namespace },
        });
      }
    }
  }

  private record(span: object): void {
    const { collectorUrl } = this.options;
    if (!collectorUrl || this.waiting.length >= MAX_WAITING_SPANS) return;
    if (this.waiting.push(span) === 1)
      setTimeout(() => this.flush(collectorUrl), BATCH_MS);
  }

  private flush(collectorUrl: string): void {
    const spans = this.waiting;
    this.waiting = [];
    request(collectorUrl, {
      method: 'POST',
      family: 4,
      headers: { 'content-type': 'application/json' },
      signal: AbortSignal.timeout(5000),
    })
      .on('response', response => response.resume())
      .on('error', error =>
        log('warn', 'Spans were dropped', { error: error.message }),
      )
      .end(JSON.stringify(spans));
  }
}
