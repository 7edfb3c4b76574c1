import {
  Bound,
  Hypothesis,
  Measurement,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { LEAST_FAILURES } from '../signals/chance';
import { DrillScope, isWatchable } from './DrillScope';
import { highest } from './readings';

type Limit = Omit<Bound, 'observed' | 'held' | 'limit'> & {
  limit?: number | null;
  observed?: number | null;
};

/** Gives nothing where the limit is not set or the figure is unknown. */
export function toBound({ limit, observed, ...rest }: Limit): Bound[] {
  if (typeof limit !== 'number' || typeof observed !== 'number') return [];
  const held =
    rest.direction === 'at-least'
      ? observed >= limit - 1e-9
      : observed <= limit + 1e-9;
  const isStray =
    rest.counts !== undefined && rest.counts.failures < LEAST_FAILURES;
  return [{ ...rest, limit, observed, held: held || isStray }];
}

export function throughputOf(measurement: Measurement): number {
  return measurement.requestRate * (measurement.successRate ?? 0);
}

/** Of a histogram, only what its buckets prove: nothing, where the limit lies in the same bucket as the percentile. */
function latencyBound(
  subject: string,
  tail: 'p95' | 'p99',
  limit: number | undefined,
  seen: Measurement | null,
): Bound[] {
  const about = {
    kind: 'hypothesis',
    subject,
    label: `${tail} latency`,
    unit: 'ms',
    direction: 'at-most',
  } as const;
  const range = seen?.[`${tail}Range`];
  if (!range || limit === undefined)
    return toBound({ ...about, limit, observed: seen?.[`${tail}Ms`] });
  if (range.overMs >= limit)
    return [
      {
        ...about,
        limit,
        observed: range.overMs,
        observedIs: 'over',
        held: false,
      },
    ];
  return range.atMostMs !== null && range.atMostMs <= limit
    ? [
        {
          ...about,
          limit,
          observed: range.atMostMs,
          observedIs: 'at-most',
          held: true,
        },
      ]
    : [];
}

export function secondsOfStage({ start, end }: StageMeasurements): number {
  return (Date.parse(end) - Date.parse(start)) / 1000;
}

function boundsAt(
  subject: string,
  hypothesis: Hypothesis,
  seen: Measurement | null,
  seconds: number,
): Bound[] {
  const about = { kind: 'hypothesis', subject, direction: 'at-most' } as const;
  return [
    ...toBound({
      ...about,
      label: 'Success rate',
      unit: 'share',
      direction: 'at-least',
      limit: hypothesis.minSuccessRate,
      observed: seen?.successRate,
      ...(seen?.failures !== undefined && {
        counts: {
          requests: seen.requests - (seen.unknown ?? 0),
          failures: seen.failures,
          seconds,
        },
      }),
    }),
    ...latencyBound(subject, 'p95', hypothesis.maxP95Ms, seen),
    ...latencyBound(subject, 'p99', hypothesis.maxP99Ms, seen),
    ...toBound({
      ...about,
      label: 'Queue lag',
      unit: 'count',
      limit: hypothesis.maxQueueLag,
      observed: seen?.queueLag,
    }),
  ];
}

/** The hypothesis against one stage: for users, and at each judged service, whose own objective may be stricter. */
export function hypothesisBounds(
  stage: StageMeasurements,
  baseline: StageMeasurements,
  { experiment: { hypothesis }, watched }: DrillScope,
): Bound[] {
  const usual = baseline.users && throughputOf(baseline.users);
  return [
    ...boundsAt('users', hypothesis, stage.users, secondsOfStage(stage)),
    ...toBound({
      kind: 'hypothesis',
      subject: 'users',
      label: 'Throughput against baseline',
      unit: 'share',
      direction: 'at-least',
      limit: hypothesis.minThroughputShare,
      observed: usual && stage.users ? throughputOf(stage.users) / usual : null,
    }),
    ...watched
      .filter(member => member.judged)
      .flatMap(member => {
        const { service, objective } = member;
        const p99Limits = [hypothesis.maxP99Ms, objective.maxP99Ms].filter(
          limit => limit !== undefined,
        );
        const strictest = {
          ...hypothesis,
          minSuccessRate: highest([
            hypothesis.minSuccessRate,
            objective.minSuccessRate,
          ])!,
          maxP99Ms: p99Limits.length > 0 ? Math.min(...p99Limits) : undefined,
        };
        // A part of a service's traffic can show harm, but not health.
        return boundsAt(
          service,
          strictest,
          stage.services[service],
          secondsOfStage(stage),
        ).filter(
          bound => !bound.held || bound.unit === 'count' || isWatchable(member),
        );
      }),
  ];
}

/** The parts of the hypothesis that were measured nowhere, and so cannot be said to have held. */
export function unmeasuredParts(
  bounds: Bound[],
  { experiment: { hypothesis }, step }: DrillScope,
): string[] {
  const parts = {
    'Success rate': hypothesis.minSuccessRate,
    'p95 latency': hypothesis.maxP95Ms,
    'p99 latency': hypothesis.maxP99Ms,
    'Queue lag': step.consumer ? undefined : hypothesis.maxQueueLag,
    'Throughput against baseline': hypothesis.minThroughputShare,
  };
  return Object.entries(parts)
    .filter(
      ([label, limit]) =>
        limit !== undefined && !bounds.some(bound => bound.label === label),
    )
    .map(([label]) => label.toLocaleLowerCase('en-US'));
}
