import { Tally } from '@faultline/core';
import { Count } from '@faultline/plugin-chaos-common';

/** Two clocks and the edges of a scrape never agree to the request. */
const LEAST_COUNTED_SHARE = 0.7;

export interface OwnLoad {
  since: number;
  rate: number;
}

export interface Comparison {
  sent: number;
  counted: number;
  /** Whether the counter holds all that was sent, perhaps among other requests. */
  holdsLoad: boolean;
  delaySeconds: number;
}

const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * The load's requests that the counter still lacks tell how late it is. Other traffic is taken off
 * at its recent rate, and the doubt about that rate is taken off the delay.
 */
function delaySeconds(
  counts: Count[],
  recentRate: number,
  { since, rate }: OwnLoad,
): number {
  const feeds = [...Map.groupBy(counts, count => count.feed).values()];
  const start = mean(feeds.map(feed => feed[0].start));
  const end = mean(feeds.map(feed => feed.at(-1)!.end));
  if (start > since + 5000) return 0;
  const others =
    recentRate < 1.15 * rate ? 0 : ((recentRate - rate) * (end - start)) / 1000;
  const ours = Tally.of(counts).requests - others;
  const doubt = 4 * Math.sqrt(others) + 0.1 * others;
  return Math.max(0, (end - since) / 1000 - (ours + doubt) / rate);
}

/** A counter against the requests that the baseline sent to its service. Undefined before it has counted a whole step of them. */
export function compareWithLoad(
  counts: Count[],
  load: OwnLoad,
): Comparison | undefined {
  const newest = counts.at(-1)?.end ?? 0;
  // The later half leaves a late source the time to catch up.
  const recent = counts.filter(
    ({ start, end, overlaps }) =>
      !overlaps && start >= load.since && end > (load.since + newest) / 2,
  );
  if (recent.length === 0) return undefined;
  const feeds = [...Map.groupBy(recent, count => count.feed).values()].map(
    feed => ({
      requests: Tally.of(feed).requests,
      seconds: (feed.at(-1)!.end - feed[0].start) / 1000,
    }),
  );
  const seconds = Math.max(...feeds.map(feed => feed.seconds));
  const rate = feeds.reduce(
    (sum, feed) => sum + feed.requests / feed.seconds,
    0,
  );
  const [sent, counted] = [load.rate * seconds, rate * seconds];
  const holdsLoad = counted > 0 && counted >= LEAST_COUNTED_SHARE * sent - 1;
  return {
    sent: Math.round(sent),
    counted: Math.round(counted),
    holdsLoad,
    delaySeconds: holdsLoad
      ? delaySeconds(
          counts.filter(({ end }) => end > load.since),
          rate,
          load,
        )
      : 0,
  };
}
