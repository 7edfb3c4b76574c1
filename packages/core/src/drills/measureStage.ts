import {
  LoadTick,
  Measurement,
  Reading,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { DrillScope, sendsLoad } from './DrillScope';
import {
  Interval,
  measureLoad,
  measureLoadUnderChaos,
  sum,
} from './measureLoad';
import { highest, usersOf } from './readings';

export interface Recording {
  samples: Sample[];
  ticks: LoadTick[];
}

interface Overlap {
  reading: Reading;
  /** The share of the reading's window that lies inside the stage. */
  share: number;
}

function meanOf(
  readings: Reading[],
  figure: (reading: Reading) => number | null,
): number | null {
  const known = readings.filter(reading => figure(reading) !== null);
  const weight = sum(known.map(reading => reading.requestRate));
  return weight > 0
    ? sum(known.map(reading => figure(reading)! * reading.requestRate)) / weight
    : null;
}

/**
 * Readings are moving averages, so a short burst of errors is thinned out in each of them. Summed
 * over every reading that touches the stage, each failed request counts once.
 */
function undilutedErrorRate(overlaps: Overlap[]): number | null {
  const requests = sum(
    overlaps.map(({ reading, share }) => reading.requestRate * share),
  );
  const failures = sum(
    overlaps.map(
      ({ reading }) => reading.requestRate * (reading.errorRate ?? 0),
    ),
  );
  return requests > 0 ? Math.min(1, failures / requests) : null;
}

function measure(
  overlaps: Overlap[],
  seconds: number,
  underChaos: boolean,
): Measurement | null {
  if (overlaps.length === 0) return null;
  const best = Math.max(...overlaps.map(({ share }) => share));
  const inside = overlaps
    .filter(({ share }) => share >= 0.9 * best)
    .map(({ reading }) => reading);
  const requestRate =
    sum(inside.map(reading => reading.requestRate)) / inside.length;
  const errorRate = underChaos
    ? undilutedErrorRate(overlaps)
    : meanOf(inside, reading => reading.errorRate);
  const queueLag = highest(inside.map(reading => reading.queueLag));
  return {
    requests: Math.round(requestRate * seconds),
    requestRate,
    successRate: errorRate === null ? null : 1 - errorRate,
    p95Ms: meanOf(inside, reading => reading.p95Ms),
    p99Ms: meanOf(inside, reading => reading.p99Ms),
    ...(queueLag !== null && { queueLag }),
  };
}

/** Traffic over one stage. Signals lag, so samples taken after the stage count towards it too. */
export function measureStage(
  { samples, ticks }: Recording,
  stage: Interval & { underChaos: boolean },
  scope: DrillScope,
): StageMeasurements {
  const windowMs = scope.timing.windowSeconds * 1000;
  const measured = (
    pick: (sample: Sample) => Reading | null | undefined,
  ): Measurement | null => {
    const overlaps = samples.flatMap(sample => {
      const reading = pick(sample);
      if (!reading) return [];
      const end = Date.parse(sample.at) - reading.ageSeconds * 1000;
      const share =
        (Math.min(end, stage.end) - Math.max(end - windowMs, stage.start)) /
        windowMs;
      return share > 0 ? [{ reading, share }] : [];
    });
    return measure(
      overlaps,
      (stage.end - stage.start) / 1000,
      stage.underChaos,
    );
  };
  return {
    start: new Date(stage.start).toISOString(),
    end: new Date(stage.end).toISOString(),
    users: sendsLoad(scope.experiment)
      ? (stage.underChaos ? measureLoadUnderChaos : measureLoad)(ticks, stage)
      : measured(sample => usersOf(sample, scope)),
    path: measured(sample => sample.path),
    services: Object.fromEntries(
      scope.watched.map(({ service }) => [
        service,
        measured(sample => sample.services[service]),
      ]),
    ),
  };
}
