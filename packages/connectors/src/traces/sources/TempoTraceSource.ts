import { Config } from '@backstage/config';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import type { TraceSource } from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpCall, HttpClient } from '../../http';
import {
  nothingFound,
  readSearchOptions,
  SearchOptions,
} from './searchOptions';
import { MAX_REPLY_BYTES, TraceSample } from './TraceSample';

const PARALLEL_FETCHES = 4;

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
    );
  }

  constructor(
    private readonly http: HttpClient,
    private readonly options: SearchOptions,
  ) {}

  async read(signal: AbortSignal): Promise<ObservedTopology> {
    const { label } = this.http;
    const traceIds = await this.search(signal);
    const sample = new TraceSample(label, signal);
    let gone = 0;
    while (traceIds.length > 0) {
      const replies = await Promise.all(
        traceIds.splice(0, PARALLEL_FETCHES).map(traceId =>
          this.http.send(`/api/traces/${traceId}`, {
            signal,
            retries: 2,
            accept: [404],
            maxBytes: MAX_REPLY_BYTES,
          }),
        ),
      );
      for (const { status, body } of replies) {
        if (status === 404) gone++;
        else await sample.add(body);
      }
    }
    if (sample.isEmpty)
      throw nothingFound(label, 'traces', this.options.lookbackMinutes);
    const topology = await sample.topology();
    if (gone > 0) {
      topology.warnings.push(
        `${label} could not return ${gone} of the traces that its search listed.`,
      );
    }
    return topology;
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
      const q = `{resource.service.name=${JSON.stringify(service)}}`;
      const { traces } = await this.ask('/api/search', searchReply, {
        query: { q, ...period, limit },
        signal,
      });
      for (const { traceID } of traces) traceIds.add(traceID.padStart(32, '0'));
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
