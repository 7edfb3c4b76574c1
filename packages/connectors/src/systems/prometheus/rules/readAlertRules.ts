import { AlertRule } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { HttpClient } from '../../../http/HttpClient';

const UNIT_SECONDS: Record<string, number> = {
  ms: 0.001,
  s: 1,
  m: 60,
  h: 3600,
  d: 86_400,
  w: 604_800,
  y: 31_536_000,
};

export interface LabelledRule extends AlertRule {
  /** Those that the rule adds, as templates. */
  labels: Record<string, string>;
}

const replySchema = z.object({
  data: z.object({
    groups: z.array(
      z.object({
        interval: z.number().default(60),
        rules: z.array(
          z.object({
            type: z.string(),
            name: z.string(),
            query: z.string(),
            duration: z.number().default(0),
            labels: z.record(z.string(), z.string()).nullish(),
          }),
        ),
      }),
    ),
  }),
});

function longestRangeSeconds(query: string): number {
  const ranges = [...query.matchAll(/\[((?:\d+(?:ms|[smhdwy]))+)[:\]]/g)].map(
    ([, range]) =>
      [...range.matchAll(/(\d+)(ms|\D)/g)].reduce(
        (sum, [, count, unit]) => sum + Number(count) * UNIT_SECONDS[unit],
        0,
      ),
  );
  return Math.max(0, ...ranges);
}

export async function readAlertRules(
  prometheus: HttpClient,
  signal: AbortSignal,
): Promise<LabelledRule[]> {
  const reply = await prometheus.json('/api/v1/rules', {
    query: { type: 'alert', exclude_alerts: 'true' },
    signal,
  });
  const groups = replySchema.safeParse(reply).data?.data.groups;
  if (!groups) throw prometheus.unexpectedReply('lists no rules');
  return groups.flatMap(({ interval, rules }) =>
    rules
      .filter(({ type }) => type === 'alerting')
      .map(({ name, query, duration, labels }) => ({
        name,
        query,
        labels: labels ?? {},
        neededSeconds: Math.ceil(
          duration + longestRangeSeconds(query) + interval,
        ),
      })),
  );
}
