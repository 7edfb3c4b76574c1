import { Tally } from '@faultline/core';
import { Count, Reading } from '@faultline/plugin-chaos-common';
import { countsOf } from './chooseView';
import { CounterLog } from './CounterLog';

/** The newest counts as rates. Each feed gives a window's worth, and at least its last step. */
export function toReading(
  logs: CounterLog[],
  {
    windowMs,
    liveSince,
    ageSeconds,
  }: { windowMs: number; liveSince: number; ageSeconds: number },
): Reading | null {
  const counts = countsOf(logs, liveSince - 2 * windowMs);
  const feeds = [...Map.groupBy(counts, each => each.feed).values()]
    .filter(feed => feed.some(({ end }) => end >= liveSince))
    .map(feed => {
      const newest = Math.max(...feed.map(({ end }) => end));
      return feed.filter(({ end }) => end > newest - 0.9 * windowMs);
    });
  if (feeds.length === 0) return null;
  const recent = feeds.flat();
  const spanMs = (some: Count[]): number =>
    Math.max(...some.map(({ end }) => end)) -
    Math.min(...some.map(({ start }) => start));
  // A replica that came or went served only a part of the service's window.
  const sharedMs = Math.min(Math.max(...feeds.map(spanMs)), windowMs);
  const { requests, failures, unknown, latencies } = Tally.of(recent);
  const known = requests - unknown;
  const p99 = latencies.percentile(0.99);
  return {
    requestRate: feeds.reduce(
      (sum, feed) =>
        sum +
        (1000 * Tally.of(feed).requests) / Math.max(spanMs(feed), sharedMs),
      0,
    ),
    errorRate: known > 0 ? failures / known : null,
    p95Ms: latencies.percentile(0.95).ms,
    p99Ms: p99.ms,
    ageSeconds,
    requests: known,
    failures,
    ...(p99.range
      ? { p99OverMs: p99.range.overMs }
      : { meanMs: latencies.meanMs }),
  };
}
