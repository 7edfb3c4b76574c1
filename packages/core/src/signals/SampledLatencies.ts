import { Latencies, Percentile, slowAllowed } from './Histograms';

/** Latencies that were timed one by one. In a sample, each stands for several requests. */
export class SampledLatencies implements Latencies {
  private readonly slowestFirst: { ms: number; weight: number }[];
  private readonly requests: number;

  constructor(samples: { requests: number; latenciesMs: number[] }[]) {
    this.slowestFirst = samples
      .flatMap(({ requests, latenciesMs }) =>
        latenciesMs.map(ms => ({ ms, weight: requests / latenciesMs.length })),
      )
      .sort((a, b) => b.ms - a.ms);
    this.requests = this.slowerThan(-1);
  }

  get meanMs(): number | undefined {
    return this.requests > 0
      ? this.slowestFirst.reduce(
          (sum, { ms, weight }) => sum + ms * weight,
          0,
        ) / this.requests
      : undefined;
  }

  percentile(share: number): Percentile {
    let left = slowAllowed(share, this.requests);
    return {
      ms:
        this.slowestFirst.find(({ weight }) => (left -= weight) < 0)?.ms ??
        null,
    };
  }

  slowerThan(ms: number): number {
    return this.slowestFirst.reduce(
      (sum, each) => sum + (each.ms > ms ? each.weight : 0),
      0,
    );
  }
}
