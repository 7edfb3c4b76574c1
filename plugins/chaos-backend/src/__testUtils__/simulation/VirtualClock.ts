import { setImmediate as yieldToPromises } from 'node:timers/promises';
import { Clock } from '@faultline/connectors';

/** Time that passes only as fast as there is work to do. */
export class VirtualClock implements Clock {
  private time = Date.UTC(2026, 0, 1);
  private readonly timers = new Set<{ at: number; action: () => void }>();

  now(): number {
    return this.time;
  }

  after(ms: number, action: () => void): () => void {
    const timer = { at: this.time + ms, action };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** As when the process stands still: time passes, and no timer fires. */
  stall(ms: number): void {
    this.time += ms;
  }

  /** Lets time pass until a condition holds. Throws if that takes longer than `limitMs`. */
  async runUntil(condition: () => unknown, limitMs = 600_000): Promise<void> {
    const limit = this.time + limitMs;
    for (await yieldToPromises(); !condition(); await yieldToPromises()) {
      this.time = Math.max(
        this.time,
        Math.min(...[...this.timers].map(timer => timer.at)),
      );
      if (this.time > limit)
        throw new Error(
          `Still waiting after ${limitMs / 1000} s for ${condition}`,
        );
      for (const timer of [...this.timers]) {
        if (timer.at <= this.time && this.timers.delete(timer)) timer.action();
      }
    }
  }

  async pass(ms: number): Promise<void> {
    let passed = false;
    this.after(ms, () => (passed = true));
    await this.runUntil(() => passed, ms);
  }
}
