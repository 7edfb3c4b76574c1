import { Config } from '@backstage/config';
import type { LogEntry, LogRequest } from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpClient } from '../http';
import { readMatchers, ServiceLabels } from '../prometheus';

const MAX_REPLY_BYTES = 8 * 2 ** 20;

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

export class LokiLogSource {
  static fromConfig(config: Config): LokiLogSource {
    return new LokiLogSource(
      HttpClient.fromConfig(config, { service: 'Loki' }),
      ServiceLabels.fromConfig(config, {
        service: 'service_name',
        namespace: 'namespace',
      }),
      readMatchers(config),
    );
  }

  private constructor(
    private readonly http: HttpClient,
    private readonly labels: ServiceLabels,
    private readonly matchers: string[],
  ) {}

  async logs(
    { deployment, start, end, limit }: LogRequest,
    signal: AbortSignal,
  ): Promise<LogEntry[]> {
    const reply = await this.http.json('/loki/api/v1/query_range', {
      query: {
        query: `{${[...this.labels.matchers([deployment]), ...this.matchers]}}`,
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
