import { Reading, RuleCondition, Sample } from '@faultline/plugin-chaos-common';
import { countBelow, sum } from '../../math/numbers';
import { secondsOf } from '../drill/drillMetrics';

/** Prometheus evaluates a rule at moments of its own choice, so this many are tried. */
const PHASES = 5;

type Figures = Pick<Reading, 'requestRate' | 'errorRate' | 'p95Ms' | 'p99Ms'>;

/** One service's readings, each of the `windowSeconds` before its time. Null: it was silent while others were heard. */
export interface RuleSamples {
  windowSeconds: number;
  points: { at: number; reading: Figures | null }[];
}

export interface RuleReplay {
  /** Whether it fired under the fault, and was silent in the baseline. */
  proven: boolean;
  /** From the injection until it fired, at the latest. */
  seconds?: number;
  message: string;
}

export function ruleSamplesOf(
  samples: Sample[],
  service: string,
  windowSeconds: number,
): RuleSamples {
  const points = samples
    .filter(({ services }) => Object.values(services).some(Boolean))
    .map(({ at, services: { [service]: reading } }) => ({
      at: secondsOf(at),
      reading: reading
        ? {
            requestRate: reading.requestRate,
            errorRate: reading.errorRate,
            p95Ms: reading.p95Ms,
            p99Ms: reading.p99Ms,
          }
        : null,
    }));
  return { windowSeconds, points };
}

/** Whether a rule's expression surely has a value at a time, and whether it may have one. */
function evaluator(
  { figure, threshold, windowSeconds }: RuleCondition,
  samples: RuleSamples,
): (time: number) => { surely: boolean; maybe: boolean } {
  const { points, windowSeconds: step } = samples;
  const times = points.map(({ at }) => at);
  const readingAt = (time: number): Figures | null | undefined => {
    const point = points[countBelow(times, time + 1e-3) - 1];
    return point && time - point.at <= step ? point.reading : undefined;
  };
  return time => {
    if (figure === 'absent') {
      const isAbsent = readingAt(time) === null;
      return { surely: isAbsent, maybe: isAbsent };
    }
    // Readings that do not overlap, and together cover the rule's window.
    const tiles = Array.from(
      { length: Math.ceil(windowSeconds / step) },
      (_, index) => ({
        reading: readingAt(time - index * step),
        seconds: Math.min(step, windowSeconds - index * step),
      }),
    );
    const busy = tiles.flatMap(({ reading, seconds }) =>
      reading?.requestRate
        ? [{ ...reading, requests: reading.requestRate * seconds }]
        : [],
    );
    if (figure === 'errorRate') {
      const failures = sum(
        busy.map(({ requests, errorRate }) => requests * (errorRate ?? 0)),
      );
      const isOver =
        failures / sum(busy.map(({ requests }) => requests)) > threshold;
      return { surely: isOver && readingAt(time) !== undefined, maybe: isOver };
    }
    // Percentiles cannot be added up. That of the whole lies between the lowest and the highest of its parts.
    const over = busy.filter(reading => (reading[figure] ?? 0) > threshold);
    return {
      surely:
        over.length > 0 &&
        over.length === busy.length &&
        tiles.every(({ reading }) => reading),
      maybe: over.length > 0,
    };
  };
}

/** Plays a proposed rule over a drill's samples. Times are epoch seconds: the baseline's start, and the fault's start and end. */
export function replayRule(
  condition: RuleCondition,
  samples: RuleSamples,
  {
    start,
    injectedAt,
    end,
  }: { start: number; injectedAt: number; end: number },
): RuleReplay {
  const { figure, windowSeconds, forSeconds, intervalSeconds } = condition;
  const evaluate = evaluator(condition, samples);
  const played = `Replayed against the drill's samples, the proposed rule`;
  const baseline = samples.points.filter(
    ({ at }) => at >= start && at <= injectedAt,
  );
  if (baseline.length === 0)
    return {
      proven: false,
      message:
        'The proposed rule could not be replayed: its service has no samples from the baseline.',
    };
  // A baseline is often shorter than `for`, so the rule must not even be pending in it.
  const firstFull = Math.min(start + windowSeconds, baseline.at(-1)!.at);
  if (
    baseline.some(
      ({ at }) =>
        (figure === 'absent' || at >= firstFull) && evaluate(at).maybe,
    )
  )
    return {
      proven: false,
      message: `${played} was not silent in the baseline.`,
    };

  // Readings that reach back further than the rule's window show harm for that much longer.
  const smear =
    Math.ceil(windowSeconds / samples.windowSeconds) * samples.windowSeconds -
    windowSeconds;
  const firesAfter = (phase: number): number => {
    let since = Infinity;
    for (let time = injectedAt + phase; time <= end; time += intervalSeconds) {
      since = evaluate(time).surely ? Math.min(since, time) : Infinity;
      if (time - since >= forSeconds + (figure === 'absent' ? 0 : smear) - 1e-3)
        return time - injectedAt;
    }
    return Infinity;
  };
  const seconds = Math.round(
    Math.max(
      ...Array.from({ length: PHASES }, (_, index) =>
        firesAfter((index * intervalSeconds) / PHASES),
      ),
    ),
  );
  if (Number.isFinite(seconds))
    return {
      proven: true,
      seconds,
      message: `${played} was silent in the baseline, and fired within ${seconds} s of the fault's start.`,
    };
  const needed =
    forSeconds +
    2 * intervalSeconds +
    (figure === 'absent' ? 0 : smear) +
    (figure.endsWith('Ms') ? windowSeconds : 0);
  const lasted = Math.round(end - injectedAt);
  return {
    proven: false,
    message: `${played} was not shown to fire in the ${lasted} s of the fault: ${
      lasted < needed
        ? `it needs about ${Math.ceil(needed)} s of harm`
        : "its service's own metric did not stay over the threshold"
    }.`,
  };
}
