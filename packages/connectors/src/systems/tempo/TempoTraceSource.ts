import { Config } from '@backstage/config';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import type {
  RecordedSpan,
  SpanSearch,
  TraceSource,
} from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpCall, HttpClient } from '../../http/HttpClient';
import { HttpError } from '../../http/HttpError';
import { readPositiveNumber } from '../../http/configError';
import {
  nothingFound,
  readSearchOptions,
  SearchOptions,
} from '../../traces/searchOptions';
import { MAX_TIMED_REPLY_BYTES, timedSpansOf } from '../../traces/timedSpansOf';
import { MAX_REPLY_BYTES, TraceSample } from '../../traces/TraceSample';

const PARALLEL_FETCHES = 4;
/** Tempo ends every search this long ago. One that starts later gets the last 15 minutes, unannounced. */
const QUERY_END_CUTOFF_SECONDS = 30;

// Tempo leaves out what is empty.
const servicesReply = z.object({ tagValues: z.array(z.string()).default([]) });
const searchReply = z.object({
  traces: z
    .array(z.object({ traceID: z.string().regex(/^[0-9a-f]{1,32}$/i) }))
    .default([]),
});

/** Searches each service's traces and fetches them one by one, since a search gives only summaries. */
export class TempoTraceSource implements TraceSource {
  static fromConfig(config: Config): TempoTraceSource {
    return new TempoTraceSource(
      HttpClient.fromConfig(config, { service: 'Tempo', timeoutSeconds: 30 }),
      readSearchOptions(config, 20),
      readPositiveNumber(config, 'queryEndCutoffSeconds') ??
        QUERY_END_CUTOFF_SECONDS,
    );
  }

  constructor(
    private readonly http: HttpClient,
    private readonly options: SearchOptions,
    readonly searchDelaySeconds: number,
  ) {}

  async read(signal: AbortSignal): Promise<ObservedTopology> {
    const { label } = this.http;
    const traceIds = await this.search(signal);
    const sample = new TraceSample(label);
    let gone = 0;
    for await (const reply of this.fetch(traceIds, MAX_REPLY_BYTES, signal)) {
      if (reply) await sample.add(reply);
      else gone++;
    }
    if (sample.isEmpty)
      throw nothingFound(label, 'traces', this.options.lookbackMinutes);
    const topology = sample.topology();
    if (gone > 0) {
      topology.warnings.push(
        `${label} could not return ${gone} of the traces that its search listed.`,
      );
    }
    return topology;
  }

  async spans(
    { service, start, end, limit }: SpanSearch,
    signal: AbortSignal,
  ): Promise<RecordedSpan[]> {
    // Tempo takes whole seconds. With the end rounded up, all the newest matches could lie beyond it.
    const [from, until] = [start, end].map(at =>
      Math.floor(at.getTime() / 1000),
    );
    const traceIds = await this.find(
      service,
      { start: from, end: Math.max(until, from + 1), limit },
      signal,
    );
    const spans: RecordedSpan[][] = [];
    for await (const reply of this.fetch(
      traceIds,
      MAX_TIMED_REPLY_BYTES,
      signal,
    ))
      if (reply) spans.push(timedSpansOf(reply));
    return spans.flat();
  }

  /** Undefined for a trace that is gone. */
  private async *fetch(
    traceIds: string[],
    maxBytes: number,
    signal: AbortSignal,
  ): AsyncGenerator<Buffer | undefined> {
    for (let first = 0; first < traceIds.length; first += PARALLEL_FETCHES) {
      const replies = await Promise.all(
        traceIds.slice(first, first + PARALLEL_FETCHES).map(traceId =>
          this.http.send(`/api/traces/${traceId}`, {
            signal,
            retries: 2,
            accept: [404],
            maxBytes,
          }),
        ),
      );
      yield* replies.map(({ status, body }) =>
        status === 404 ? undefined : body,
      );
    }
  }

  private async find(
    service: string,
    query: { start: number; end: number; limit: number },
    signal: AbortSignal,
  ): Promise<string[]> {
    const q = `{resource.service.name=${JSON.stringify(service)}}`;
    const search = (hint: string): Promise<z.infer<typeof searchReply>> =>
      this.ask('/api/search', searchReply, {
        query: { q: `${q}${hint}`, ...query },
        signal,
      });
    // Without the hint, Tempo gives whichever matches it meets first. Old versions cannot parse one.
    const { traces } = await search(' with (most_recent=true)').catch(
      (error: HttpError) =>
        error.status === 400 ? search('') : Promise.reject(error),
    );
    return traces.map(({ traceID }) => traceID.padStart(32, '0'));
  }

  private async search(signal: AbortSignal): Promise<string[]> {
    const { lookbackMinutes, tracesPerService: limit } = this.options;
    const end = Math.ceil(Date.now() / 1000);
    const period = { start: end - Math.ceil(lookbackMinutes * 60), end };
    const services =
      this.options.services ??
      (
        await this.ask('/api/search/tag/service.name/values', servicesReply, {
          query: period,
          signal,
        })
      ).tagValues;
    const traceIds = new Set<string>();
    for (const service of services) {
      for (const id of await this.find(service, { ...period, limit }, signal))
        traceIds.add(id);
    }
    return [...traceIds];
  }

  private async ask<T>(
    path: string,
    schema: z.ZodType<T>,
    call: HttpCall,
  ): Promise<T> {
    const reply = await this.http.json(path, { ...call, retries: 2 });
    const { data } = schema.safeParse(reply);
    if (!data) throw this.http.unexpectedReply('is not a search result');
    return data;
  }
}
