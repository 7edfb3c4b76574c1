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

/** A rule for this harm: in the metric that the drill found, or else in that of the source's preset. */
export function proposeRule(
  signals: Config,
  {
    deployment,
    kind,
    hypothesis,
    found,
    faultSeconds = Infinity,
    lagSeconds,
  }: MissedHarm,
): ProposedRule {
  const metric = ruleMetricOf(signals, deployment, found);
  const { matchers } = metric;
  const interval = Math.max(
    1,
    Math.round(
      lagSeconds ?? readPositiveNumber(signals, 'scrapeIntervalSeconds') ?? 15,
    ),
  );
  const seconds = Math.max(15, 4 * interval);
  // It waits for a whole window, unless that would have let this fault pass.
  const forSeconds = Math.min(
    seconds,
    interval * Math.max(1, Math.floor(faultSeconds / 3 / interval)),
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
  const maxErrorRate = Number((1 - minSuccessRate).toPrecision(3));
  const expressions: Record<HarmKind, string> = {
    errors: `${rate(metric.counter, [metric.failure])}\n  / ${rate(
      metric.counter,
    )}\n  > ${maxErrorRate}`,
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
    for: `${forSeconds}s`,
    labels: { severity: 'critical', ...metric.ruleLabels },
  };
  const figures = {
    errors: { figure: 'errorRate', threshold: maxErrorRate },
    latency: {
      figure: maxP95Ms ? 'p95Ms' : 'p99Ms',
      threshold: maxP95Ms ?? maxP99Ms,
    },
    down: { figure: 'absent', threshold: 0 },
  } as const;
  // Otherwise its series are a guess, of which the drill's samples say nothing.
  const readsFound =
    signals.getOptionalString('type') === 'prometheus' &&
    found?.statusLabels.length &&
    found.matchers?.length &&
    // Pods get other addresses at their next rollout.
    !(
      deployment.definition &&
      found.matchers.some(each => each.startsWith('instance='))
    ) &&
    (kind !== 'latency' || found.histogram);
  return {
    service: deployment.service,
    name: rule.alert,
    yaml: stringify([rule], { lineWidth: 0 }),
    condition: readsFound
      ? {
          ...figures[kind],
          windowSeconds: seconds,
          forSeconds,
          intervalSeconds: interval,
        }
      : undefined,
  };
}
