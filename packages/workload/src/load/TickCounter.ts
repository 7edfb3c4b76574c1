import { LoadTick } from '@faultline/plugin-chaos-common';

const MAX_LATENCIES = 200;

/** Evenly spaced in rank, from the fastest to the slowest, so that percentiles keep their value. */
function evenSample(latencies: number[]): number[] {
  if (latencies.length <= MAX_LATENCIES) return latencies;
  const sorted = latencies.sort((a, b) => a - b);
  const stride = (sorted.length - 1) / (MAX_LATENCIES - 1);
  return Array.from(
    { length: MAX_LATENCIES },
    (_, index) => sorted[Math.round(index * stride)],
  );
}

/** Counts the requests of one tick. */
export class TickCounter {
  sent = 0;
  private readonly startedAt = performance.now();
  private succeeded = 0;
  private failed = 0;
  private readonly latenciesMs: number[] = [];
  private readonly failures: Record<string, number> = {};

  finished({
    failure,
    latencyMs,
  }: {
    failure?: string;
    latencyMs?: number;
  }): void {
    if (latencyMs !== undefined)
      this.latenciesMs.push(Math.round(latencyMs * 10) / 10);
    if (!failure) {
      this.succeeded++;
      return;
    }
    this.failed++;
    this.failures[failure] = (this.failures[failure] ?? 0) + 1;
  }

  toTick(): LoadTick {
    const { sent, succeeded, failed, failures } = this;
    return {
      at: Date.now(),
      durationMs: Math.max(1, Math.round(performance.now() - this.startedAt)),
      sent,
      succeeded,
      failed,
      latenciesMs: evenSample(this.latenciesMs),
      failures,
    };
  }
}
