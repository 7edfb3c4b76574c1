import { Count } from '@faultline/plugin-chaos-common';
import { compareWithLoad, Comparison, OwnLoad } from './compareWithLoad';
import { CounterLog } from './CounterLog';

/** One way of seeing all of a service's requests: a metric for each protocol. */
export interface View {
  logs: CounterLog[];
  comparison?: Comparison;
}

/** With `since`, older counts are left out. */
export function countsOf(logs: CounterLog[], since?: number): Count[] {
  const newest = ({ counts }: CounterLog): Count[] =>
    since === undefined
      ? counts
      : counts.slice(counts.findLastIndex(({ end }) => end < since) + 1);
  if (logs.length === 1) return newest(logs[0]);
  return logs
    .flatMap((log, index) =>
      newest(log).map(count => ({ ...count, feed: `${index} ${count.feed}` })),
    )
    .sort((a, b) => a.end - b.end);
}

function bestFirst(a: CounterLog, b: CounterLog): number {
  return (
    Number(b.hasTraffic) - Number(a.hasTraffic) ||
    Number(b.hasSeries) - Number(a.hasSeries) ||
    a.metric.rank - b.metric.rank
  );
}

function viewsOf(logs: CounterLog[], load?: OwnLoad): View[] {
  const sorted = logs.toSorted((a, b) => a.metric.rank - b.metric.rank);
  return [...Map.groupBy(sorted, log => log.metric.view).values()].map(all => {
    const best = [...Map.groupBy(all, log => log.metric.protocol).values()].map(
      rivals =>
        rivals
          .sort(bestFirst)
          .find(log => load && compareWithLoad(log.counts, load)?.holdsLoad) ??
        rivals[0],
    );
    return {
      logs: best,
      comparison: load && compareWithLoad(countsOf(best), load),
    };
  });
}

/**
 * The best view that holds the baseline's load, where the service receives some. Otherwise the best
 * that has moved, or else that exists.
 */
export function chooseView(
  logs: CounterLog[],
  load?: OwnLoad,
): View | undefined {
  const views = viewsOf(
    logs.filter(log => !log.jumps),
    load,
  );
  const isEvident = (view: View): boolean =>
    view.logs[0].metric.isEvident || (!load && view.logs[0].isProven);
  const evident = views.filter(isEvident);
  const isWhole = (view: View): boolean =>
    !view.logs.some(log => log.hasWorkers);
  // Anything may grow faster than the load does. Only a count of it grows just as fast.
  const holding = views.filter(
    view =>
      view.comparison?.holdsLoad &&
      (isEvident(view) ||
        view.comparison.counted <= 1.3 * view.comparison.sent + 2),
  );
  const moved = evident.filter(view => view.logs.some(log => log.hasTraffic));
  return (
    holding.find(isWhole) ??
    moved.find(isWhole) ??
    moved[0] ??
    evident.find(view => view.logs.some(log => log.hasSeries)) ??
    evident.find(view => view.logs.some(log => !log.metric.dialect?.where))
  );
}
