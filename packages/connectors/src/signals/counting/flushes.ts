// A collector repeats its last counts until its next flush. Between flushes a counter that stands still says nothing.
import { Count, RouteCount } from '@faultline/plugin-chaos-common';

/** The default of the Collector's span metrics, and of OpenTelemetry's SDKs. */
export const USUAL_FLUSH_MS = 60_000;
const LONGEST_FLUSH_MS = 120_000;

export interface Step extends Count {
  /** Whether any counter grew, a health check's too. */
  moved: boolean;
  /** It began before the watch did, so its length tells nothing of the source. */
  isPast?: boolean;
  /** Failures that may be from the flush before. They are not in `routes`. */
  lateFailures?: RouteCount[];
  /** So many of its requests may be from the flush before that it tells no rate. */
  isMostlyLate?: boolean;
}

function byFeed(steps: Step[]): Step[][] {
  return [...Map.groupBy(steps, step => step.feed).values()];
}

/** The time between flushes, 0 where counts come at once, or undefined while too little has moved to tell. */
export function flushPeriodMs(steps: Step[]): number | undefined {
  const periods = byFeed(steps.filter(step => !step.isPast)).flatMap(feed => {
    const inARow = feed.filter(
      (step, index) => step.moved && feed[index - 1]?.moved,
    );
    if (inARow.length >= 2) return 0;
    const ends = feed.filter(step => step.moved).map(step => step.end);
    const gaps = ends.slice(1).map((end, index) => end - ends[index]);
    return gaps.length > inARow.length ? Math.max(...gaps) : [];
  });
  return periods.length > 0
    ? Math.min(LONGEST_FLUSH_MS, ...periods)
    : undefined;
}

/** Books each flush to the time since the one before. Stillness counts only once a flush is overdue. */
function spreadFeed(steps: Step[], periodMs: number): Count[] {
  const counts: Count[] = [];
  let last: Count | undefined;
  let stillSince = steps[0].start;
  for (const { lateFailures, isMostlyLate, ...step } of steps) {
    const { feed, end } = step;
    if (step.isPast) {
      counts.push({
        ...step,
        routes: [...step.routes, ...(lateFailures ?? [])],
      });
      stillSince = end;
    } else if (step.moved || periodMs === 0) {
      const start = periodMs ? last?.end ?? end - periodMs : step.start;
      const earlier = last?.start ?? start - periodMs;
      if (lateFailures)
        counts.push({
          feed,
          start: earlier,
          end,
          routes: lateFailures,
          overlaps: true,
        });
      const merged =
        isMostlyLate && last
          ? counts.splice(counts.lastIndexOf(last), 1)[0].routes
          : [];
      last = {
        ...step,
        start: isMostlyLate ? earlier : start,
        routes: [...merged, ...step.routes],
      };
      counts.push(last);
      stillSince = end;
    } else if (end - stillSince >= 1.25 * periodMs + 2000) {
      last = {
        feed,
        start: stillSince,
        end: stillSince + periodMs,
        routes: [],
      };
      counts.push(last);
      stillSince = last.end;
    }
  }
  return counts;
}

export function spreadFlushes(steps: Step[], periodMs: number): Count[] {
  return byFeed(steps)
    .flatMap(feed => spreadFeed(feed, periodMs))
    .sort((a, b) => a.end - b.end);
}
