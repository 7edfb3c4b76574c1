import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { LogEntry, LogRequest, LogSource } from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpClient } from '../../http/HttpClient';
import { LabelNames, ServiceLabels } from '../../promql/ServiceLabels';
import { readMatchers } from '../../promql/promql';

const MAX_REPLY_BYTES = 8 * 2 ** 20;

/** How Alloy and Promtail label a workload's streams, and how Loki labels those that come by OTLP. */
const USUAL_LABELS: LabelNames[] = [
  { service: 'service_name', namespace: 'namespace' },
  { service: 'service_name', namespace: 'k8s_namespace_name' },
  { service: 'k8s_deployment_name', namespace: 'k8s_namespace_name' },
  { service: 'k8s_statefulset_name', namespace: 'k8s_namespace_name' },
  { service: 'app', namespace: 'namespace' },
];

const replySchema = z.object({
  data: z.object({
    resultType: z.literal('streams'),
    result: z.array(
      z.object({
        // A third member holds structured metadata.
        values: z.array(
          z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown()),
        ),
      }),
    ),
  }),
});

export class LokiLogSource implements LogSource {
  static fromConfig(config: Config): LokiLogSource {
    return new LokiLogSource(
      HttpClient.fromConfig(config, { service: 'Loki' }),
      USUAL_LABELS.map(usual => ServiceLabels.fromConfig(config, usual)),
      readMatchers(config),
    );
  }

  private constructor(
    private readonly http: HttpClient,
    private readonly labellings: ServiceLabels[],
    private readonly matchers: string[],
  ) {}

  /** Loki answers a selector that fits no stream as it does a quiet one, so each is tried until one has lines. */
  async logs(request: LogRequest, signal: AbortSignal): Promise<LogEntry[]> {
    for (const selector of this.selectorsOf(request.deployment)) {
      const entries = await this.read(selector, request, signal);
      if (entries.length > 0) return entries;
    }
    return [];
  }

  private selectorsOf(deployment: Deployment): Set<string> {
    return new Set(
      this.labellings.map(
        labels => `{${[...labels.matchers([deployment]), ...this.matchers]}}`,
      ),
    );
  }

  private async read(
    query: string,
    { start, end, limit }: LogRequest,
    signal: AbortSignal,
  ): Promise<LogEntry[]> {
    const reply = await this.http.json('/loki/api/v1/query_range', {
      query: {
        query,
        // Loki would read milliseconds as nanoseconds, without complaint.
        start: start.toISOString(),
        end: end.toISOString(),
        limit,
        direction: 'backward',
      },
      maxBytes: MAX_REPLY_BYTES,
      signal,
    });
    const streams = replySchema.safeParse(reply).data?.data.result;
    if (!streams) throw this.http.unexpectedReply('holds no log streams');
    return streams.flatMap(({ values }) =>
      values.map(([nanoseconds, text]) => ({
        at: Number(nanoseconds.slice(0, -6)),
        text,
      })),
    );
  }
}
