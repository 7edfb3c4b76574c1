import type { LoadPlan, LoadTick } from '@faultline/plugin-chaos-common';
import { Receiver } from '../transports/LoadTarget';
import { peakOf, RateSchedule } from './RateSchedule';
import { TickCounter } from './TickCounter';

const TICK_MS = 500;
const PACE_MS = 5;
/** After a stall of this process, no more than this much of the missed load is made up at once. */
export const MAX_CATCH_UP_MS = 500;
/**
 * A Kubernetes Service balances connections, not requests, so a light load on kept-alive
 * connections would reach one replica only. A heavier one reuses them, or ports would run out.
 */
const REUSE_CONNECTIONS_ABOVE_RPS = 100;
const IN_FLIGHT = { least: 2000, most: 10_000 };

export interface LoadOptions {
  plan: LoadPlan;
  /** The only address to which a receiver's requests go. */
  baseUrlOf(receiver: Receiver): string;
  onTick(tick: LoadTick): void;
  /** Called once requests are flowing. */
  onStart?(): void;
  /** The caller's handle on the plan's profile. Without it the load is flat. */
  schedule?: RateSchedule;
  /** Ends the load before its deadline. */
  signal?: AbortSignal;
  /** A request that falls due beyond this is not sent, and counts as failed. */
  maxInFlight?: number;
}

/** Room for every request of the peak to wait until its timeout. */
export function inFlightLimit(plan: LoadPlan): number {
  const waiting = (peakOf(plan) * plan.timeoutMs) / 1000;
  return Math.min(Math.max(waiting, IN_FLIGHT.least), IN_FLIGHT.most);
}

/** The clock of a load: it says how many requests have fallen due, and hands over each tick. */
export class Pacer {
  /** Of the current tick. */
  counter = new TickCounter();
  reusesConnections = false;

  constructor(private readonly options: LoadOptions) {}

  /** Resolves at the deadline or the signal. Times are `performance.now()`. */
  run(onDue: (requests: number, now: number) => void): Promise<void> {
    const { plan, onTick, onStart, signal } = this.options;
    const { schedule = new RateSchedule(plan) } = this.options;
    let pacedAt = performance.now();
    const endsAt = pacedAt + Date.parse(plan.deadline) - Date.now();
    const pace = (now: number): void => {
      const from = Math.max(pacedAt, now - MAX_CATCH_UP_MS);
      pacedAt = now;
      this.reusesConnections =
        Math.round(schedule.dueBetween(now, now + 1000)) >
        REUSE_CONNECTIONS_ABOVE_RPS;
      onDue(schedule.dueBetween(from, now), now);
    };
    const endTick = (): void => {
      const tick = this.counter.toTick();
      this.counter = new TickCounter();
      onTick(tick);
    };

    return new Promise(resolve => {
      if (signal?.aborted || endsAt <= pacedAt) {
        resolve();
        return;
      }
      this.counter = new TickCounter();
      const ticker = setInterval(endTick, TICK_MS);
      const pacer = setInterval(() => {
        const now = performance.now();
        if (now < endsAt) pace(now);
        else finish();
      }, PACE_MS);
      function finish(): void {
        clearInterval(ticker);
        clearInterval(pacer);
        signal?.removeEventListener('abort', finish);
        endTick();
        resolve();
      }
      signal?.addEventListener('abort', finish);
      pace(pacedAt);
      onStart?.();
    });
  }
}
