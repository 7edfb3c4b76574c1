/** A pause this long between two turns of the pacer is this process standing still. */
const STALL_MS = 100;
/** A reply that waited out a stall is read within this time after it. */
const CATCH_UP_MS = 50;

/** Keeps the load generator's own pauses out of the latencies that it reports. Times are `performance.now()`. */
export class Stalls {
  private last = { start: 0, end: 0 };

  constructor(private seenAt: number) {}

  notice(now: number): void {
    if (now - this.seenAt > STALL_MS)
      this.last = { start: this.seenAt, end: now };
    this.seenAt = now;
  }

  /** The part of a request's time that was ours. A request that goes on well past a stall was slow by itself. */
  msOf(latencyMs: number, now: number): number {
    this.notice(now);
    const { start, end } = this.last;
    return now - end > CATCH_UP_MS
      ? 0
      : Math.max(0, end - Math.max(start, now - latencyMs));
  }
}
