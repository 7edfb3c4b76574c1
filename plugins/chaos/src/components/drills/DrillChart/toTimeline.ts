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

function pathAt(
  samples: Sample[],
  at: number,
): Pick<Point, 'pathSuccess' | 'pathP99'> {
  const { path } =
    samples.find(sample => Date.parse(sample.at) >= at) ??
    samples[samples.length - 1] ??
    {};
  return { pathSuccess: successRateOf(path), pathP99: path?.p99Ms ?? null };
}

/** Whether the chart can be drawn from the counts that the report's figures come from. */
export function isCounted(drill: DrillReport, subject: string): boolean {
  return subject === USERS && Boolean(drill.timeline?.length);
}

/** A drill as seconds since its first measurement, of which it needs one. `subject` is `USERS` or a service's id. */
export function toTimeline(
  drill: DrillReport,
  samples: Sample[],
  subject: string,
): Timeline {
  const origin = Date.parse(samples[0]?.at ?? drill.timeline![0].start);
  const secondsAt = (time: string): number =>
    (Date.parse(time) - origin) / 1000;
  const points: Point[] = isCounted(drill, subject)
    ? drill.timeline!.flatMap(({ start, end, requests, failures, p99Ms }) =>
        [start, end].map(edge => ({
          seconds: secondsAt(edge),
          success: requests > 0 ? 1 - failures / requests : null,
          p99: p99Ms,
          ...pathAt(samples, Date.parse(edge)),
        })),
      )
    : samples.map(sample => {
        const reading =
          subject === USERS
            ? usersReading(drill, sample)
            : sample.services[subject];
        return {
          seconds: secondsAt(sample.at),
          success: successRateOf(reading),
          p99: reading?.p99Ms ?? null,
          ...pathAt([sample], 0),
        };
      });
  const last = points[points.length - 1].seconds;
  const fault = drill.underChaos ?? drill.injection;
  return {
    points,
    end: Math.max(1, last, plannedEnd(drill, secondsAt)),
    fault: fault
      ? {
          from: secondsAt(fault.start),
          to: fault.end ? secondsAt(fault.end) : last,
        }
      : undefined,
  };
}
