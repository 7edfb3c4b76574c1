import { Reading } from '@faultline/plugin-chaos-common';

/** Keeps one service's probes of the last window. */
export class ServiceProber {
  private readonly startedAt = performance.now();
  private results: { at: number; failed: boolean; latencyMs: number }[] = [];

  /** `send` rejects where the probe fails. */
  constructor(
    private readonly send: () => Promise<unknown>,
    private readonly windowMs: number,
  ) {}

  async probe(): Promise<void> {
    const sentAt = performance.now();
    const [{ status }] = await Promise.allSettled([this.send()]);
    const at = performance.now();
    this.results.push({
      at,
      failed: status === 'rejected',
      latencyMs: at - sentAt,
    });
  }

  reading(): Reading | null {
    const now = performance.now();
    this.results = this.results.filter(({ at }) => at > now - this.windowMs);
    const count = this.results.length;
    if (count === 0) return null;
    const latencies = this.results
      .map(each => each.latencyMs)
      .sort((a, b) => a - b);
    const percentile = (share: number) =>
      Math.round(10 * latencies[Math.ceil(share * count) - 1]) / 10;
    // The first probe stands for the second before it.
    const spanMs = Math.min(now - this.startedAt + 1000, this.windowMs);
    const failures = this.results.filter(each => each.failed).length;
    return {
      requestRate: (count * 1000) / spanMs,
      errorRate: failures / count,
      p95Ms: percentile(0.95),
      p99Ms: percentile(0.99),
      ageSeconds: (now - this.results.at(-1)!.at) / 1000,
    };
  }
}
