import { Config } from '@backstage/config';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import type {
  RecordedSpan,
  SpanSearch,
  TraceSource,
} from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpClient } from '../../http/HttpClient';
import { HttpError } from '../../http/HttpError';
import { readChoice } from '../../http/configError';
import {
  nothingFound,
  readSearchOptions,
  SearchOptions,
} from '../../traces/searchOptions';
import { MAX_TIMED_REPLY_BYTES, timedSpansOf } from '../../traces/timedSpansOf';
import { MAX_REPLY_BYTES, TraceSample } from '../../traces/TraceSample';
import {
  Dependency,
  withDependencies,
} from '../../formats/traces/spans/withDependencies';

const APIS = ['v3', 'legacy'] as const;
type Api = (typeof APIS)[number];

/** Jaeger traces its own queries, ours among them. */
const OWN_SERVICE = /^jaeger(-all-in-one|-query)?$/;

const names = z.array(z.string()).nullish();
const servicesReply = z.object({ services: names, data: names });
const dependenciesReply = z.object({
  data: z
    .array(
      z.object({
        parent: z.string(),
        child: z.string(),
        callCount: z.number(),
      }),
    )
    .nullable(),
});

/** Samples each service's traces, and takes the counts from Jaeger's dependency graph where it has one. */
export class JaegerTraceSource implements TraceSource {
  static fromConfig(config: Config): JaegerTraceSource {
    return new JaegerTraceSource(
      HttpClient.fromConfig(config, { service: 'Jaeger', timeoutSeconds: 30 }),
      {
        ...readSearchOptions(config, 100),
        api: readChoice(config, 'api', APIS),
      },
    );
  }

  constructor(
    private readonly http: HttpClient,
    private readonly options: SearchOptions & { api?: Api },
  ) {}

  async read(signal: AbortSignal): Promise<ObservedTopology> {
    const { label } = this.http;
    const end = Date.now();
    const start = end - Math.round(this.options.lookbackMinutes * 60_000);
    const { api, services } = await this.listServices(signal);
    const sample = new TraceSample(label);
    for (const service of this.options.services ?? services) {
      const reply = await this.search(api, service, { start, end }, signal);
      if (reply) await sample.add(reply);
    }
    if (sample.isEmpty)
      throw nothingFound(label, 'traces', this.options.lookbackMinutes);

    const topology = sample.topology();
    const dependencies = await this.dependencies(start, end, signal);
    if (dependencies.length === 0 && topology.edges.some(e => e.directCalls)) {
      topology.warnings.push(
        `${label} has traces, but its dependency endpoint gave nothing, so edges come from a sample of ${this.options.tracesPerService} traces a service and rare ones may be missing. Run Jaeger's dependency job, or raise tracesPerService.`,
      );
    }
    return withDependencies(topology, dependencies);
  }

  async spans(
    { service, start, end, limit }: SpanSearch,
    signal: AbortSignal,
  ): Promise<RecordedSpan[]> {
    const api = this.options.api ?? (await this.listServices(signal)).api;
    const search = {
      start: start.getTime(),
      end: end.getTime(),
      limit,
      maxBytes: MAX_TIMED_REPLY_BYTES,
    };
    const reply = await this.search(api, service, search, signal);
    return reply ? timedSpansOf(reply) : [];
  }

  private async listServices(
    signal: AbortSignal,
    api: Api = this.options.api ?? 'v3',
  ): Promise<{ api: Api; services: string[] }> {
    const mayFallBack = api === 'v3' && !this.options.api;
    const path = api === 'v3' ? '/api/v3/services' : '/api/services';
    try {
      const reply = await this.http.json(path, { signal, retries: 2 });
      const { data: listed } = servicesReply.safeParse(reply);
      if (!listed) throw this.http.unexpectedReply('lists no services');
      const services = listed.services ?? listed.data ?? [];
      return { api, services: services.filter(n => !OWN_SERVICE.test(n)) };
    } catch (error) {
      // An old Jaeger answers an unknown path with 404, or with its own web page.
      const { status, problem } = error as HttpError;
      if (mayFallBack && (status === 404 || problem?.endsWith('is not JSON.')))
        return this.listServices(signal, 'legacy');
      throw error;
    }
  }

  private async search(
    api: Api,
    service: string,
    {
      start,
      end,
      limit = this.options.tracesPerService,
      maxBytes = MAX_REPLY_BYTES,
    }: { start: number; end: number; limit?: number; maxBytes?: number },
    signal: AbortSignal,
  ): Promise<Buffer | undefined> {
    const call = { signal, retries: 2, maxBytes };
    const [from, until] = [start, end].map(at => new Date(at).toISOString());
    const reply =
      api === 'legacy'
        ? await this.http.send('/api/traces', {
            ...call,
            query: { service, start: start * 1000, end: end * 1000, limit },
          })
        : await this.http.send('/api/v3/traces', {
            ...call,
            accept: [404],
            query: {
              'query.serviceName': service,
              'query.startTimeMin': from,
              'query.startTimeMax': until,
              'query.searchDepth': limit,
              // Before 2.19, Jaeger knows only these.
              'query.service_name': service,
              'query.start_time_min': from,
              'query.start_time_max': until,
              'query.num_traces': limit,
            },
          });
    // Version 3 says that nothing matched with a 404 or, in older releases, with no body.
    return reply.status === 404 || reply.body.length === 0
      ? undefined
      : reply.body;
  }

  /** Nothing where the endpoint fails: it is internal to Jaeger, and some storage does not serve it. */
  private async dependencies(
    start: number,
    end: number,
    signal: AbortSignal,
  ): Promise<Dependency[]> {
    const query = { endTs: end, lookback: end - start };
    const reply = await this.http
      .json('/api/dependencies', { query, signal })
      .catch(() => signal.throwIfAborted());
    const { services } = this.options;
    return (dependenciesReply.safeParse(reply).data?.data ?? []).filter(
      ({ parent, child }) =>
        !services || services.includes(parent) || services.includes(child),
    );
  }
}
