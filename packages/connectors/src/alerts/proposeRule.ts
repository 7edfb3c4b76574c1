import { Config } from '@backstage/config';
import { HarmKind } from '@faultline/core';
import {
  Deployment,
  Hypothesis,
  ProposedRule,
} from '@faultline/plugin-chaos-common';
import { stringify } from 'yaml';
import { readChoice, readPositiveNumber } from '../http';
import { readMatchers, ServiceLabels } from '../prometheus';
import { Preset, PRESETS } from '../signals/discovery/dialects';
import { RULE_METRICS } from './presets';

const FAILURES: Record<Preset, string> = {
  opentelemetry: 'http_response_status_code=~"5.."',
  istio: 'response_code=~"5.."',
  linkerd: 'classification="failure"',
  'span-metrics': 'status_code="STATUS_CODE_ERROR"',
};
const NAMES: Record<HarmKind, string> = {
  errors: 'UsersSeeErrors',
  latency: 'UsersWaitTooLong',
  down: 'UsersGetNoAnswer',
};

/** A rule that would have noticed this harm, in the metrics that `signals` says the environment has. */
export function proposeRule(
  signals: Config,
  {
    deployment,
    kind,
    hypothesis,
  }: { deployment: Deployment; kind: HarmKind; hypothesis: Hypothesis },
): ProposedRule {
  const preset = readChoice(signals, 'preset', [...PRESETS]) ?? 'opentelemetry';
  const metric = RULE_METRICS[preset];
  const labels = ServiceLabels.fromConfig(signals, metric.labels);
  const matchers = [
    ...labels.matchers([deployment]),
    ...metric.matchers,
    ...readMatchers(signals),
  ];
  const seconds = Math.ceil(
    Math.max(
      15,
      4 * (readPositiveNumber(signals, 'scrapeIntervalSeconds') ?? 15),
    ),
  );
  const rate = (
    series: string,
    more: string[] = [],
    by = labels.kept,
  ): string =>
    `sum by (${by.join(', ')}) (rate(${series}{${[...matchers, ...more].join(
      ', ',
    )}}[${seconds}s]))`;
  const { minSuccessRate, maxP95Ms, maxP99Ms = 1000 } = hypothesis;
  const expressions: Record<HarmKind, string> = {
    errors: `${rate(metric.counter, [FAILURES[preset]])}\n  / ${rate(
      metric.counter,
    )}\n  > ${Number((1 - minSuccessRate).toPrecision(3))}`,
    latency: `histogram_quantile(${maxP95Ms ? 0.95 : 0.99},\n  ${rate(
      metric.buckets,
      [],
      [...labels.kept, 'le'],
    )}\n) > ${(maxP95Ms ?? maxP99Ms) / metric.unitMs}`,
    down: `absent(${metric.counter}{${matchers.join(', ')}})`,
  };
  const rule = {
    alert: NAMES[kind],
    expr: expressions[kind],
    for: `${seconds}s`,
    labels: { severity: 'critical' },
  };
  return {
    service: deployment.service,
    name: rule.alert,
    yaml: stringify([rule], { lineWidth: 0 }),
  };
}
