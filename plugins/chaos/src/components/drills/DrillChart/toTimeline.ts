import { DrillReport, Sample } from '@faultline/plugin-chaos-common';
import { successRateOf, usersReading } from '../readings';

/** The subject that is not a service. No service's id has capitals. */
export const USERS = 'USERS';

/** Null leaves a gap in the line. */
export interface Point {
  seconds: number;
  success: number | null;
  p99: number | null;
  pathSuccess: number | null;
  pathP99: number | null;
}

export interface Timeline {
  points: Point[];
  /** Where the time axis ends. While the drill runs, it leaves room for the rest of the fault. */
  end: number;
  fault?: { from: number; to: number };
}

const RECOVERY_ROOM_SECONDS = 5;

function plannedEnd(
  drill: DrillReport,
  secondsAt: (time: string) => number,
): number {
  if (!drill.stageEndsAt || !['baseline', 'inject'].includes(drill.stage))
    return 0;
  const faultToCome =
    drill.stage === 'baseline' ? drill.experiment.fault.durationSeconds : 0;
  return secondsAt(drill.stageEndsAt) + faultToCome + RECOVERY_ROOM_SECONDS;
}

/** At least one sample, as seconds since the first. `subject` is `USERS` or a service's id. */
export function toTimeline(
  drill: DrillReport,
  samples: Sample[],
  subject: string,
): Timeline {
  const origin = Date.parse(samples[0].at);
  const secondsAt = (time: string): number =>
    (Date.parse(time) - origin) / 1000;
  const points = samples.map(sample => {
    const reading =
      subject === USERS
        ? usersReading(drill, sample)
        : sample.services[subject];
    return {
      seconds: secondsAt(sample.at),
      success: successRateOf(reading),
      p99: reading?.p99Ms ?? null,
      pathSuccess: successRateOf(sample.path),
      pathP99: sample.path?.p99Ms ?? null,
    };
  });
  const last = points[points.length - 1].seconds;
  const { injection } = drill;
  return {
    points,
    end: Math.max(1, last, plannedEnd(drill, secondsAt)),
    fault: injection
      ? {
          from: secondsAt(injection.start),
          to: injection.end ? secondsAt(injection.end) : last,
        }
      : undefined,
  };
}
