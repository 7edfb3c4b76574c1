import { Config } from '@backstage/config';
import { z } from 'zod';
import { HttpCall, HttpClient } from '../../http/HttpClient';
import { HttpError } from '../../http/HttpError';
import { promqlString } from '../../promql/promql';

const QUERY_LABEL = 'faultline_query';
/** VictoriaMetrics refuses a query of more than 16,384 bytes. */
const MAX_QUERY_BYTES = 15_000;
/**
 * Without these, VictoriaMetrics answers for 30 s ago, and from whichever of its nodes are up.
 * Other servers ignore them.
 */
const PRESENT_AND_WHOLE = { nocache: 1, deny_partial_response: 1 };
const ABOUT_THE_QUERY = /^PromQL |^\d+ more \w+ annotations omitted/;

export interface PrometheusSample {
  labels: Record<string, string>;
  /** Null for NaN, an infinity or a native histogram. */
  value: number | null;
}

export interface PrometheusSeries {
  labels: Record<string, string>;
  /** `at` is in epoch milliseconds. */
  points: { at: number; value: number | null }[];
}

const point = z.tuple([z.number(), z.string()]);
const metric = z.record(z.string(), z.string());
const replySchema = z.union([
  z.object({ status: z.literal('error'), error: z.string() }),
  z.object({
    status: z.literal('success'),
    warnings: z.array(z.string()).default([]),
    isPartial: z.boolean().optional(),
    data: z.discriminatedUnion('resultType', [
      z.object({ resultType: z.literal('scalar'), result: point }),
      z.object({
        resultType: z.literal('vector'),
        result: z.array(z.object({ metric, value: point.optional() })),
      }),
      z.object({
        resultType: z.literal('matrix'),
        result: z.array(
          z.object({ metric, values: z.array(point).default([]) }),
        ),
      }),
    ]),
  }),
]);

function finite(text: string | undefined): number | null {
  return text && Number.isFinite(Number(text)) ? Number(text) : null;
}

/** The query API of Prometheus, and of what speaks it: Mimir, Thanos, VictoriaMetrics. */
export class PrometheusClient {
  static fromConfig(config: Config): PrometheusClient {
    return new PrometheusClient(
      HttpClient.fromConfig(config, { service: 'Prometheus' }),
    );
  }

  constructor(private readonly http: HttpClient) {}

  get label(): string {
    return this.http.label;
  }

  /** `time` is in the server's epoch seconds, and the present by default. */
  async instant(
    query: string,
    signal?: AbortSignal,
    time?: number,
  ): Promise<PrometheusSample[]> {
    const data = await this.ask('/api/v1/query', {
      form: { query, time },
      signal,
    });
    if (data.resultType === 'scalar')
      return [{ labels: {}, value: finite(data.result[1]) }];
    if (data.resultType === 'matrix')
      throw this.http.unexpectedReply(
        'is a range, where one value was expected',
      );
    return data.result.map(sample => ({
      labels: sample.metric,
      value: finite(sample.value?.[1]),
    }));
  }

  /** Several instant queries as one, so that all see the same moment, or else as few as their length allows. Each must give a vector. */
  async instantAll(
    queries: Record<string, string>,
    signal?: AbortSignal,
    time?: number,
  ): Promise<(name: string) => PrometheusSample[]> {
    const batches: string[] = [];
    for (const [name, query] of Object.entries(queries)) {
      // The line break ends a comment in a user's query.
      const tagged = `label_replace(${query}\n, "${QUERY_LABEL}", ${promqlString(
        name,
      )}, "", "")`;
      const joined = `${batches.at(-1)} or ${tagged}`;
      if (batches.length > 0 && Buffer.byteLength(joined) <= MAX_QUERY_BYTES)
        batches[batches.length - 1] = joined;
      else batches.push(tagged);
    }
    const samples: PrometheusSample[] = [];
    for (const batch of batches)
      for (const sample of await this.instant(batch, signal, time))
        samples.push(sample);
    const byName = Map.groupBy(samples, ({ labels }) => labels[QUERY_LABEL]);
    for (const { labels } of samples) delete labels[QUERY_LABEL];
    return name => byName.get(name) ?? [];
  }

  /** The times, in epoch milliseconds, of the stored samples of each series that a range selector picks. */
  async sampleTimes(
    selector: string,
    signal?: AbortSignal,
  ): Promise<number[][]> {
    const data = await this.ask('/api/v1/query', {
      form: { query: selector },
      signal,
    });
    if (data.resultType !== 'matrix')
      throw this.http.unexpectedReply('is not a range');
    return data.result.map(({ values }) => values.map(([at]) => at * 1000));
  }

  /** Prometheus refuses more than 11,000 steps. */
  async range(
    query: string,
    {
      start,
      end,
      stepSeconds,
    }: { start: Date; end: Date; stepSeconds: number },
    signal?: AbortSignal,
  ): Promise<PrometheusSeries[]> {
    const data = await this.ask('/api/v1/query_range', {
      form: {
        query,
        start: start.getTime() / 1000,
        end: end.getTime() / 1000,
        step: stepSeconds,
      },
      retries: 2,
      signal,
    });
    if (data.resultType !== 'matrix')
      throw this.http.unexpectedReply('is not a range');
    return data.result.map(series => ({
      labels: series.metric,
      points: series.values.map(([at, value]) => ({
        at: Math.round(at * 1000),
        value: finite(value),
      })),
    }));
  }

  private async ask(path: string, call: HttpCall) {
    const reply = replySchema.safeParse(
      await this.http.json(path, {
        ...call,
        form: { ...call.form, ...PRESENT_AND_WHOLE },
        accept: [400, 422],
      }),
    ).data;
    if (!reply) throw this.http.unexpectedReply('is not a query result');
    if (reply.status === 'error') {
      throw new HttpError(
        `${this.label} refused a query: ${this.http.quote(reply.error)}.`,
        'Check the queries, label names and matchers in its configuration.',
        400,
      );
    }
    // Other warnings than those about the query itself mean that a store behind it did not answer.
    const partial =
      reply.warnings.find(text => !ABOUT_THE_QUERY.test(text)) ??
      (reply.isPartial && 'some of its storage nodes did not answer');
    if (partial) {
      throw new HttpError(
        `${this.label} gave a partial answer: ${this.http.quote(partial)}.`,
        'Check the health of the stores that it reads from.',
      );
    }
    return reply.data;
  }
}
