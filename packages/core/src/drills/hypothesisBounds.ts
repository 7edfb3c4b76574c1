import {
  Bound,
  Hypothesis,
  Measurement,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { DrillScope } from './DrillScope';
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
  return [{ ...rest, limit, observed, held }];
}

export function throughputOf(measurement: Measurement): number {
  return measurement.requestRate * (measurement.successRate ?? 0);
}

function boundsAt(
  subject: string,
  hypothesis: Hypothesis,
  seen: Measurement | null,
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
    }),
    ...toBound({
      ...about,
      label: 'p95 latency',
      unit: 'ms',
      limit: hypothesis.maxP95Ms,
      observed: seen?.p95Ms,
    }),
    ...toBound({
      ...about,
      label: 'p99 latency',
      unit: 'ms',
      limit: hypothesis.maxP99Ms,
      observed: seen?.p99Ms,
    }),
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
    ...boundsAt('users', hypothesis, stage.users),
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
      .flatMap(({ service, objective }) => {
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
        return boundsAt(service, strictest, stage.services[service]);
      }),
  ];
}

/** The parts of the hypothesis that were measured nowhere, and so cannot be said to have held. */
export function unmeasuredParts(
  bounds: Bound[],
  { experiment: { hypothesis } }: DrillScope,
): string[] {
  const parts = {
    'Success rate': hypothesis.minSuccessRate,
    'p95 latency': hypothesis.maxP95Ms,
    'p99 latency': hypothesis.maxP99Ms,
    'Queue lag': hypothesis.maxQueueLag,
    'Throughput against baseline': hypothesis.minThroughputShare,
  };
  return Object.entries(parts)
    .filter(
      ([label, limit]) =>
        limit !== undefined && !bounds.some(bound => bound.label === label),
    )
    .map(([label]) => label.toLocaleLowerCase('en-US'));
}
