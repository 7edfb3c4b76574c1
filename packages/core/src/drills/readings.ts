import { Bound, Reading, Sample } from '@faultline/plugin-chaos-common';
import { DrillScope, isWatchable, sendsLoad } from './DrillScope';
import { sum } from './Traffic';

function isFigure(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

/** Null for a reading that is stale, or whose figures are not numbers: sources are other people's code. */
export function usableReading(
  reading: Reading | null | undefined,
  heldSeconds: number,
  { settings, timing }: Pick<DrillScope, 'settings' | 'timing'>,
): Reading | null {
  if (
    !reading ||
    !isFigure(reading.requestRate) ||
    !isFigure(reading.ageSeconds)
  )
    return null;
  const ageSeconds = reading.ageSeconds + heldSeconds;
  const { lagSeconds, counted } = timing;
  const oldest = Math.min(settings.maxSignalAgeSeconds, 2 * lagSeconds + 5);
  // Counts lose nothing by waiting for the source's next turn.
  if (ageSeconds > Math.max(oldest, counted ? lagSeconds + 5 : 0)) return null;
  const figure = (value: unknown): number | null =>
    isFigure(value) ? value : null;
  const errorRate = figure(reading.errorRate);
  if (reading.requestRate > 0 && errorRate === null) return null;
  const { requests, failures, p99OverMs, meanMs, partial } = reading;
  return {
    requestRate: reading.requestRate,
    errorRate: errorRate === null ? null : Math.min(errorRate, 1),
    p95Ms: figure(reading.p95Ms),
    p99Ms: figure(reading.p99Ms),
    ...(isFigure(reading.queueLag) && { queueLag: reading.queueLag }),
    ageSeconds,
    ...(isFigure(requests) && isFigure(failures) && { requests, failures }),
    ...(isFigure(p99OverMs) && { p99OverMs }),
    ...(isFigure(meanMs) && { meanMs }),
    ...(partial && { partial: true }),
  };
}

/** The requests behind a reading's rates. */
export function countsIn(
  reading: Reading,
  { timing }: Pick<DrillScope, 'timing'>,
): NonNullable<Bound['counts']> {
  const requests =
    reading.requests ?? Math.round(reading.requestRate * timing.windowSeconds);
  return {
    requests,
    failures:
      reading.failures ?? Math.round(requests * (reading.errorRate ?? 0)),
    seconds: requests / (reading.requestRate || 1),
  };
}

/** The p99 that a reading is known to have reached: of a histogram, only what its buckets prove. */
export function provenP99Ms(reading: Reading | null | undefined): number {
  return reading?.p99OverMs ?? reading?.p99Ms ?? 0;
}

export function highest(values: (number | null | undefined)[]): number | null {
  const known = values.filter(isFigure);
  return known.length > 0 ? Math.max(...known) : null;
}

/** The drill's own load or, without one, all entry points together. */
export function usersOf(
  sample: Sample,
  { experiment, watched }: DrillScope,
): Reading | null {
  if (sendsLoad(experiment)) return sample.load;
  const entries = watched
    .filter(member => member.entryPoint)
    .map(member => sample.services[member.service]);
  const readings = entries.flatMap(reading => reading ?? []);
  if (readings.length === 0 || readings.length < entries.length) return null;
  const requestRate = sum(readings.map(reading => reading.requestRate));
  return {
    requestRate,
    errorRate:
      requestRate > 0
        ? sum(
            readings.map(
              reading => reading.requestRate * (reading.errorRate ?? 0),
            ),
          ) / requestRate
        : null,
    p95Ms: highest(readings.map(reading => reading.p95Ms)),
    p99Ms: highest(readings.map(reading => reading.p99Ms)),
    ageSeconds: Math.max(...readings.map(reading => reading.ageSeconds)),
    p99OverMs: Math.max(...readings.map(provenP99Ms)),
    ...(readings.every(reading => reading.requests !== undefined) && {
      requests: sum(readings.map(reading => reading.requests!)),
      failures: sum(readings.map(reading => reading.failures!)),
    }),
  };
}

/** What a sample lacks of the things on which a verdict rests. */
export function gapsIn(sample: Sample, scope: DrillScope): string[] {
  const users = usersOf(sample, scope);
  const { maxP95Ms, maxP99Ms } = scope.experiment.hypothesis;
  // A histogram has no percentile beyond its last bucket, which is when it matters most.
  const lacksLatency =
    !!users?.requestRate &&
    ((!!maxP95Ms && users.p95Ms === null) ||
      (!!maxP99Ms && users.p99Ms === null));
  return [
    ...(users && !lacksLatency ? [] : ['users']),
    ...scope.watched
      .filter(member => member.judged && isWatchable(member))
      .filter(
        ({ service }) =>
          !sample.services[service] || sample.services[service].partial,
      )
      .map(({ service }) => service),
    ...(sample.replicas ? [] : ["the target's replicas"]),
    ...(sample.stage === 'inject' && !sample.fault ? ['the fault'] : []),
  ];
}
