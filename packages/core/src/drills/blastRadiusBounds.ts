import { Bound, Sample, TimelinePoint } from '@faultline/plugin-chaos-common';
import { DrillScope } from './DrillScope';
import { InjectionTimeline } from './InjectionTimeline';
import { affectedIn } from './Guards';
import { toBound } from './hypothesisBounds';
import { LOAD_WINDOW_SECONDS } from './measureLoad';
import { countsIn, highest, usersOf } from './readings';
import { sum } from './Traffic';

type Counts = NonNullable<Bound['counts']>;

/** The fault in overlapping windows as long as the guard's, or as a whole where it was shorter. */
function windowsOf(timeline: TimelinePoint[]): Counts[] {
  const points = timeline.filter(point => point.underChaos);
  const countsOf = (some: TimelinePoint[]): Counts => ({
    requests: sum(some.map(point => point.requests)),
    failures: sum(some.map(point => point.failures)),
    seconds:
      sum(some.map(point => Date.parse(point.end) - Date.parse(point.start))) /
      1000,
  });
  const size = Math.ceil(
    LOAD_WINDOW_SECONDS / (countsOf(points.slice(0, 1)).seconds || 1) - 0.5,
  );
  const windows = points.map((_, index) =>
    countsOf(points.slice(index, index + Math.max(1, size))),
  );
  return [
    countsOf(points),
    ...windows
      .slice(0, Math.max(0, points.length - size + 1))
      .filter(({ requests }) => requests >= 10),
  ];
}

/** What the drill did, beside what its blast radius allowed. */
export function blastRadiusBounds(
  samples: Sample[],
  timeline: TimelinePoint[],
  trace: InjectionTimeline,
  scope: DrillScope,
): Bound[] {
  const { target } = scope.step;
  const { blastRadius } = scope.experiment;
  const about = {
    kind: 'blast-radius',
    subject: target.service,
    direction: 'at-most',
  } as const;
  const seenByGuard = samples.flatMap(sample => {
    const reading = usersOf(sample, scope);
    return reading ? countsIn(reading, scope) : [];
  });
  const [peak] = [...windowsOf(timeline), ...seenByGuard]
    .filter(({ requests }) => requests > 0)
    .sort((a, b) => b.failures / b.requests - a.failures / a.requests);
  return [
    ...toBound({
      ...about,
      subject: 'users',
      label: 'Peak error rate',
      unit: 'share',
      limit: blastRadius.maxErrorRate,
      observed: peak && peak.failures / peak.requests,
      counts: peak,
    }),
    ...toBound({
      ...about,
      label: 'Replicas affected',
      unit: 'count',
      limit: scope.replicas.allowed,
      observed: highest(samples.map(sample => affectedIn(sample, scope))),
    }),
    ...toBound({
      ...about,
      label: 'Duration',
      unit: 'seconds',
      limit: blastRadius.maxDurationSeconds,
      observed: Math.round((trace.end - trace.start) / 100) / 10,
    }),
  ];
}
