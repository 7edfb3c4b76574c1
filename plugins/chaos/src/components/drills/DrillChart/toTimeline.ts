import {
  DrillReport,
  hasSeveralSteps,
  Sample,
  spanOf,
  stepsOf,
  TimelinePoint,
} from '@faultline/plugin-chaos-common';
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
  /** When each step was in place. */
  faults: { from: number; to: number }[];
}

const RECOVERY_ROOM_SECONDS = 5;

function plannedEnd(
  drill: DrillReport,
  secondsAt: (time: string) => number,
): number {
  if (!drill.stageEndsAt || !['baseline', 'inject'].includes(drill.stage))
    return 0;
  const faultToCome =
    drill.stage === 'baseline' ? spanOf(stepsOf(drill.experiment)) : 0;
  return secondsAt(drill.stageEndsAt) + faultToCome + RECOVERY_ROOM_SECONDS;
}

type PathFigures = Pick<Point, 'pathSuccess' | 'pathP99'>;

function pathIn(sample: Sample | undefined): PathFigures {
  return {
    pathSuccess: successRateOf(sample?.path),
    pathP99: sample?.path?.p99Ms ?? null,
  };
}

/** During the fault, the report's own figure. After it, nothing until the moving average has let go of the fault. */
function pathOver(
  stretch: TimelinePoint,
  { underChaos, signals }: DrillReport,
  samples: Sample[],
): PathFigures {
  if (stretch.underChaos)
    return {
      pathSuccess: underChaos?.path?.successRate ?? null,
      pathP99: underChaos?.path?.p99Ms ?? null,
    };
  const end = Date.parse(stretch.end);
  const sinceFault = end - Date.parse(underChaos?.end ?? '');
  const { windowSeconds = 0, lagSeconds = 0 } = signals?.timing ?? {};
  if (sinceFault > 0 && sinceFault < (windowSeconds + lagSeconds) * 1000)
    return pathIn(undefined);
  return pathIn(samples.findLast(sample => Date.parse(sample.at) <= end));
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
    ? drill.timeline!.flatMap(stretch =>
        [stretch.start, stretch.end].map(edge => ({
          seconds: secondsAt(edge),
          success:
            stretch.requests > 0
              ? 1 - stretch.failures / stretch.requests
              : null,
          p99: stretch.p99Ms,
          ...pathOver(stretch, drill, samples),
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
          ...pathIn(sample),
        };
      });
  const last = points[points.length - 1].seconds;
  const isOne = !hasSeveralSteps(drill.experiment);
  return {
    // Each step has its own path, and the first's would be taken for all.
    points: isOne
      ? points
      : points.map(point => ({ ...point, ...pathIn(undefined) })),
    end: Math.max(1, last, plannedEnd(drill, secondsAt)),
    faults: (isOne ? [drill] : drill.steps ?? [])
      .flatMap(step => step.underChaos ?? step.injection ?? [])
      .map(({ start, end }) => ({
        from: secondsAt(start),
        to: end ? secondsAt(end) : last,
      })),
  };
}
