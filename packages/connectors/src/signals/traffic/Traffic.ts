import { Reading } from '@faultline/plugin-chaos-common';
import { Buckets, quantile } from './quantile';
import { Labels, RequestMetric } from './RequestMetric';

interface Tally {
  requests: number;
  failures: number;
  buckets: Buckets;
}

export function rounded(value: number | null): number | null {
  return value === null ? null : Math.round(value * 10) / 10;
}

/** Adds up the per-second rates of a service's series into one reading. */
export class Traffic {
  private readonly tallies = new Map<RequestMetric, Tally>();

  constructor(private readonly metrics: RequestMetric[]) {}

  get isEmpty(): boolean {
    return this.tallies.size === 0;
  }

  /** A null rate, such as NaN, spoils the whole reading. */
  addRequests(
    metric: RequestMetric,
    labels: Labels,
    rate: number | null,
  ): void {
    const tally = this.tallyOf(metric);
    tally.requests += rate ?? NaN;
    if (metric.failed(labels)) tally.failures += rate ?? NaN;
  }

  addBucket(metric: RequestMetric, { le }: Labels, rate: number | null): void {
    const { buckets } = this.tallyOf(metric);
    const bound = le === '+Inf' ? Infinity : Number(le) * metric.unitMs;
    buckets.set(bound, (buckets.get(bound) ?? 0) + (rate ?? NaN));
  }

  toReading(ageSeconds: number): Reading | null {
    const byProtocol = new Map<string, Tally>();
    for (const metric of this.metrics) {
      const tally = this.tallies.get(metric);
      if (tally && tally.requests !== 0 && !byProtocol.has(metric.protocol))
        byProtocol.set(metric.protocol, tally);
    }
    const tallies = [...byProtocol.values()];
    const requestRate = tallies.reduce((sum, each) => sum + each.requests, 0);
    if (!(requestRate >= 0 && Number.isFinite(requestRate))) return null;
    const failures = tallies.reduce((sum, each) => sum + each.failures, 0);
    const histograms = tallies.map(tally => tally.buckets);
    return {
      requestRate,
      errorRate: requestRate > 0 ? failures / requestRate : null,
      p95Ms: rounded(quantile(histograms, 0.95)),
      p99Ms: rounded(quantile(histograms, 0.99)),
      ageSeconds,
    };
  }

  private tallyOf(metric: RequestMetric): Tally {
    if (!this.tallies.has(metric))
      this.tallies.set(metric, {
        requests: 0,
        failures: 0,
        buckets: new Map(),
      });
    return this.tallies.get(metric)!;
  }
}
