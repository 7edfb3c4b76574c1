import { TimelinePoint } from '@faultline/plugin-chaos-common';
import { DrillScope, sendsLoad } from './DrillScope';
import { sentSince, trafficOfSent } from './measureLoad';
import { recentTraffic, Recording, StageTraffic } from './measureStage';
import { Interval, toMeasurement, Traffic } from './Traffic';

const MAX_POINTS = 240;

function toPoint(
  traffic: Traffic,
  { start, end }: Interval,
  underChaos: boolean,
): TimelinePoint {
  const {
    requests,
    unknown = 0,
    failures = 0,
    p95Ms,
    p99Ms,
  } = toMeasurement(traffic);
  return {
    start: new Date(start).toISOString(),
    end: new Date(end).toISOString(),
    underChaos,
    requests: requests - unknown,
    failures,
    p95Ms,
    p99Ms,
  };
}

function divide({ start, end }: Interval, pointMs: number): Interval[] {
  const count =
    end > start ? Math.max(1, Math.round((end - start) / pointMs)) : 0;
  const at = (index: number): number =>
    Math.round(start + ((end - start) * index) / count);
  return Array.from({ length: count }, (_, index) => ({
    start: at(index),
    end: at(index + 1),
  }));
}

/** Users' requests through the drill. The stretches begin and end with the fault, so that they add up to its figures. */
export function timelineOf(
  recording: Recording,
  baseline: StageTraffic,
  fault: StageTraffic,
  scope: DrillScope,
): TimelinePoint[] {
  const { samples, ticks } = recording;
  const start = Date.parse(samples[0]?.at ?? '') || baseline.start;
  const end = Math.max(fault.end, Date.parse(samples.at(-1)?.at ?? '') || 0);
  if (!sendsLoad(scope.experiment)) {
    // A source's steps do not begin with the fault, so each stage is one stretch.
    const after = recentTraffic(
      recording,
      { start: fault.users?.countedOver?.end ?? fault.end, end },
      Infinity,
      scope,
    );
    return [baseline, fault, after].flatMap(stage =>
      stage.users ? toPoint(stage.users, stage, stage === fault) : [],
    );
  }
  const pointMs = Math.max(1000, (end - start) / MAX_POINTS);
  const [before, during, after] = [
    { start, end: fault.start },
    fault,
    { start: fault.end, end },
  ].map(stage => divide(stage, pointMs));
  const stretches = [...before, ...during, ...after];
  // A request that was still under way when the fault began belongs to the fault.
  const byStretch = Map.groupBy(
    sentSince(ticks, start),
    ({ sentAt, finishedAt }) =>
      finishedAt > fault.start && sentAt <= fault.start
        ? during[0]
        : stretches.find(stretch => sentAt <= stretch.end),
  );
  return stretches.map(stretch =>
    toPoint(
      trafficOfSent(byStretch.get(stretch) ?? [], stretch),
      stretch,
      during.includes(stretch),
    ),
  );
}
