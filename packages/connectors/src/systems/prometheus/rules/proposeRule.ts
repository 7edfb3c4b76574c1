import { Config } from '@backstage/config';
import { HarmKind, ProposedRule } from '@faultline/plugin-chaos-common';
import { MissedHarm } from '@faultline/plugin-chaos-node';
import { stringify } from 'yaml';
import { readPositiveNumber } from '../../../http/configError';
import { ruleMetricOf } from './ruleMetricOf';

const NAMES: Record<HarmKind, string> = {
  errors: 'UsersSeeErrors',
  latency: 'UsersWaitTooLong',
  down: 'UsersGetNoAnswer',
};

/** A rule that would have noticed this harm: in the metric that the drill found, or else in that of the source's preset. */
export function proposeRule(
  signals: Config,
  { deployment, kind, hypothesis, found }: MissedHarm,
): ProposedRule {
  const metric = ruleMetricOf(signals, deployment, found);
  const { matchers } = metric;
  const seconds = Math.ceil(
    Math.max(
      15,
      4 * (readPositiveNumber(signals, 'scrapeIntervalSeconds') ?? 15),
    ),
  );
  const rate = (
    series: string,
    more: string[] = [],
    by = metric.kept,
  ): string =>
    `sum by (${by.join(', ')}) (rate(${series}{${[...matchers, ...more].join(
      ', ',
    )}}[${seconds}s]))`;
  const { minSuccessRate, maxP95Ms, maxP99Ms = 1000 } = hypothesis;
  const expressions: Record<HarmKind, string> = {
    errors: `${rate(metric.counter, [metric.failure])}\n  / ${rate(
      metric.counter,
    )}\n  > ${Number((1 - minSuccessRate).toPrecision(3))}`,
    latency: `histogram_quantile(${maxP95Ms ? 0.95 : 0.99},\n  ${rate(
      metric.buckets,
      [],
      [...metric.kept, 'le'],
    )}\n) > ${(maxP95Ms ?? maxP99Ms) / metric.unitMs}`,
    down: `absent(${metric.counter}{${matchers.join(', ')}})`,
  };
  const rule = {
    alert: NAMES[kind],
    expr: expressions[kind],
    for: `${seconds}s`,
    labels: { severity: 'critical', ...metric.ruleLabels },
  };
  return {
    service: deployment.service,
    name: rule.alert,
    yaml: stringify([rule], { lineWidth: 0 }),
  };
}
