import {
  LoadTick,
  Measurement,
  Reading,
  Sample,
  StageMeasurements,
  TrafficCounts,
} from '@faultline/plugin-chaos-common';
import { DrillScope, sendsLoad } from './DrillScope';
import {
  SteadyTraffic,
  steadyTraffic,
  Step,
  stepsOfReadings,
  trafficUnderFault,
} from './measureCounts';
import { loadUnderFault, steadyLoad } from './measureLoad';
import { highest } from './readings';
import { Interval, toMeasurement, Traffic } from './Traffic';

export interface Recording {
  samples: Sample[];
  ticks: LoadTick[];
  /** Absent where the source gives only readings. */
  counts?: TrafficCounts;
}

/** Everyone's traffic over one stretch of a drill. Null is missing data. */
export interface StageTraffic extends Interval {
  /** The drill's own load or, without one, the entry points. */
  users: Traffic | null;
  path: Traffic | null;
  services: Record<string, Traffic | null>;
}

function measureEach(
  { samples, counts }: Recording,
  scope: DrillScope,
  measure: (steps: Step[]) => Traffic | null,
  measureLoad: () => Traffic | null,
): Omit<StageTraffic, 'start' | 'end'> {
  const averages = (
    pick: (sample: Sample) => Reading | null | undefined,
  ): Step[] => stepsOfReadings(samples, pick, scope.timing.windowSeconds);
  const stepsOf = (id: string): Step[] =>
    counts?.services[id] ?? averages(sample => sample.services[id]);
  const services = Object.fromEntries(
    scope.watched.map(({ service }) => [service, measure(stepsOf(service))]),
  );
  const entries = scope.watched
    .filter(member => member.entryPoint)
    .map(member => member.service);
  const atEntries = (): Traffic | null =>
    entries.every(id => services[id])
      ? measure(
          entries.flatMap(id =>
            stepsOf(id).map(step => ({ ...step, feed: `${id} ${step.feed}` })),
          ),
        )
      : null;
  return {
    users: sendsLoad(scope.experiment) ? measureLoad() : atEntries(),
    path: measure(counts?.path ?? averages(sample => sample.path)),
    services,
  };
}

const delayMsOf = ({ timing }: DrillScope): number =>
  (timing.delaySeconds ?? 0) * 1000;

/** A slow source's step may not fit after the warm-up. Then its last one stands, if the load was there throughout. */
function baselineOf(
  steps: Step[],
  { start, end }: Interval,
  recording: Recording,
  scope: DrillScope,
): SteadyTraffic | null {
  const began = Date.parse(recording.samples[0]?.at ?? '') - 1000;
  const delayMs = delayMsOf(scope);
  const loaded = steps.filter(
    step => step.start - delayMs >= began && step.end <= end,
  );
  return steadyTraffic(
    [...Map.groupBy(loaded, step => step.feed).values()].flatMap(feed => {
      const warm = feed.filter(step => step.start - delayMs >= start);
      return warm.length > 0
        ? warm
        : feed.filter(step => !step.overlaps).slice(-1);
    }),
  );
}

export function baselineTraffic(
  recording: Recording,
  baseline: Interval,
  scope: DrillScope,
): StageTraffic {
  return {
    ...baseline,
    ...measureEach(
      recording,
      scope,
      steps => baselineOf(steps, baseline, recording, scope),
      () =>
        steadyLoad(
          recording.ticks,
          baseline,
          scope.experiment.workload.requests,
        ),
    ),
  };
}

/** Signals lag, so what was recorded after the fault counts towards it too. */
export function faultTraffic(
  recording: Recording,
  fault: Interval,
  baseline: Interval,
  scope: DrillScope,
): StageTraffic {
  return {
    ...fault,
    ...measureEach(
      recording,
      scope,
      steps =>
        trafficUnderFault(
          steps,
          fault,
          baselineOf(steps, baseline, recording, scope),
          delayMsOf(scope),
        ),
      () =>
        loadUnderFault(
          recording.ticks,
          fault,
          scope.experiment.workload.requests,
        ),
    ),
  };
}

/** The newest `seconds` of what is known to have happened after `start`. */
export function recentTraffic(
  recording: Recording,
  { start, end }: Interval,
  seconds: number,
  scope: DrillScope,
): StageTraffic {
  const since = start + delayMsOf(scope);
  const first = recording.samples.findLastIndex(
    sample => Date.parse(sample.at) < start,
  );
  const newest = (steps: Step[]): Step[] => {
    const after = steps.filter(step => step.start >= since);
    const last = Math.max(...after.map(step => step.end));
    return after.filter(step => step.end > last - seconds * 1000);
  };
  return {
    start,
    end,
    ...measureEach(
      { ...recording, samples: recording.samples.slice(Math.max(0, first)) },
      scope,
      steps => steadyTraffic(newest(steps)),
      () =>
        steadyLoad(recording.ticks, {
          start: Math.max(start, end - seconds * 1000),
          end,
        }),
    ),
  };
}

export function intervalOf({ start, end }: StageMeasurements): Interval {
  return { start: Date.parse(start), end: Date.parse(end) };
}

/** A stage as the report keeps it. */
export function toMeasurements(
  stage: StageTraffic,
  { samples }: Recording,
  { timing }: DrillScope,
): StageMeasurements {
  const until = stage.end + timing.lagSeconds * 1000;
  const inside = samples.filter(
    ({ at }) => Date.parse(at) >= stage.start && Date.parse(at) <= until,
  );
  const measurementOf = (
    id: string,
    traffic: Traffic | null,
  ): Measurement | null => {
    const queueLag = highest(
      inside.map(sample => sample.services[id]?.queueLag),
    );
    if (queueLag === null) return traffic && toMeasurement(traffic);
    // A consumer may have a backlog and no requests at all.
    const none = {
      requests: 0,
      requestRate: 0,
      successRate: null,
      p95Ms: null,
      p99Ms: null,
    };
    return { ...(traffic ? toMeasurement(traffic) : none), queueLag };
  };
  return {
    start: new Date(stage.start).toISOString(),
    end: new Date(stage.end).toISOString(),
    users: stage.users && toMeasurement(stage.users),
    path: stage.path && toMeasurement(stage.path),
    services: Object.fromEntries(
      Object.entries(stage.services).map(([id, traffic]) => [
        id,
        measurementOf(id, traffic),
      ]),
    ),
  };
}
