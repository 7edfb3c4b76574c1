import { Count, LatencyRange } from '@faultline/plugin-chaos-common';

interface Histogram {
  requests: number;
  /** NaN where requests were counted but not timed. */
  totalMs: number;
  bounds: number[];
  /** For each bound, the requests that took longer. */
  slower: number[];
}

export interface Percentile {
  ms: number | null;
  /** Set where `ms` is an estimate. */
  range?: LatencyRange;
}

export interface Latencies {
  readonly meanMs: number | undefined;
  percentile(share: number): Percentile;
  /** The requests that are known to have taken longer. */
  slowerThan(ms: number): number;
}

/** How many requests may be slower than a percentile. One stray slow request decides nothing. */
export function slowAllowed(share: number, requests: number): number {
  return Math.max((1 - share) * requests, Math.min(1, requests / 2)) + 1e-6;
}

/** Latencies from histograms whose bounds may differ. It tells what the buckets prove from what they suggest. */
export class Histograms implements Latencies {
  private readonly byBounds = new Map<string, Histogram>();

  add(requests: number, latency: Count['latency'], weight: number): void {
    const buckets = latency?.slowerThan ?? [];
    const bounds = buckets.map(({ ms }) => ms);
    const key = latency ? bounds.join() : 'untimed';
    const histogram = this.byBounds.get(key) ?? {
      requests: 0,
      totalMs: 0,
      bounds,
      slower: bounds.map(() => 0),
    };
    this.byBounds.set(key, histogram);
    histogram.requests += requests * weight;
    histogram.totalMs += (latency?.totalMs ?? NaN) * weight;
    buckets.forEach(
      (bucket, index) => (histogram.slower[index] += bucket.requests * weight),
    );
  }

  /** These latencies for `keptShare` of the requests, the others having been as `usual`. */
  without(usual: Histograms | undefined, keptShare: number): Histograms {
    const rest = new Histograms();
    for (const [key, all] of this.byBounds) {
      const before = usual?.byBounds.get(key);
      const outside = all.requests * (1 - keptShare);
      const times = before?.requests ? outside / before.requests : 0;
      const requests = all.requests - outside;
      rest.byBounds.set(key, {
        requests,
        bounds: all.bounds,
        totalMs: Math.max(0, all.totalMs - times * (before?.totalMs ?? 0)),
        slower: all.slower.map((count, index) =>
          Math.min(
            requests,
            Math.max(0, count - times * (before?.slower[index] ?? 0)),
          ),
        ),
      });
    }
    return rest;
  }

  get meanMs(): number | undefined {
    const mean =
      this.sum(each => each.totalMs) / this.sum(each => each.requests);
    return Number.isFinite(mean) ? mean : undefined;
  }

  slowerThan(ms: number): number {
    return this.sum(
      ({ bounds, slower }) =>
        slower[bounds.findIndex(bound => bound >= ms)] ?? 0,
    );
  }

  percentile(share: number): Percentile {
    const requests = this.sum(each => each.requests);
    const bounds = [...this.byBounds.values()]
      .flatMap(each => each.bounds)
      .sort((a, b) => a - b);
    if (requests === 0 || bounds.length === 0) return { ms: null };
    const allowed = slowAllowed(share, requests);
    const overMs = bounds.findLast(ms => this.slowerThan(ms) > allowed) ?? 0;
    const atMostMs = bounds.find(ms => this.maybeSlowerThan(ms) <= allowed);
    if (atMostMs === undefined)
      return { ms: null, range: { overMs, atMostMs: null } };
    const [above, beyond] = [overMs, atMostMs].map(ms =>
      this.maybeSlowerThan(ms),
    );
    const within = above > beyond ? (above - allowed) / (above - beyond) : 1;
    return {
      ms: Math.round(10 * (overMs + within * (atMostMs - overMs))) / 10,
      range: { overMs, atMostMs },
    };
  }

  private maybeSlowerThan(ms: number): number {
    return this.sum(
      ({ bounds, slower, requests }) =>
        slower[bounds.findLastIndex(bound => bound <= ms)] ?? requests,
    );
  }

  private sum(figure: (histogram: Histogram) => number): number {
    let total = 0;
    for (const histogram of this.byBounds.values())
      if (histogram.requests > 0) total += figure(histogram);
    return total;
  }
}
