import { LoadPlan, LoadTick } from '@faultline/plugin-chaos-common';
import { Receiver, toLoadTarget } from '../transports/LoadTarget';
import { peakOf, RateSchedule } from './RateSchedule';
import { RequestSender } from '../transports/RequestSender';
import { Stalls } from './Stalls';
import { TickCounter } from './TickCounter';
import { weightedTurns } from './weightedTurns';

const TICK_MS = 500;
const PACE_MS = 5;
/** After a stall of this process, no more than this much of the missed load is made up at once. */
const MAX_CATCH_UP_MS = 500;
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
  /** The caller's handle on the plan's profile. Without it the load is flat. */
  schedule?: RateSchedule;
  /** Ends the load before its deadline. */
  signal?: AbortSignal;
  /** A request that falls due beyond this is not sent, and counts as failed. */
  maxInFlight?: number;
}

/** Throws if the plan cannot be sent. */
export function checkLoadPlan({
  requests,
  rps,
  profile = [],
  timeoutMs,
  deadline,
}: LoadPlan): void {
  if (requests.length === 0) throw new Error('The load has no requests.');
  const figures = [rps, timeoutMs, ...requests.map(request => request.weight)];
  if (!figures.every(figure => figure > 0 && Number.isFinite(figure))) {
    throw new Error("The load's rate, timeout and weights must be above 0.");
  }
  if (!profile.every(rate => rate >= 0 && Number.isFinite(rate)))
    throw new Error("The rates of the load's profile must be 0 or more.");
  if (Number.isNaN(Date.parse(deadline)))
    throw new Error('The load has no valid deadline.');
}

/** Room for every request of the peak to wait until its timeout. */
function inFlightLimit(plan: LoadPlan): number {
  const waiting = (peakOf(plan) * plan.timeoutMs) / 1000;
  return Math.min(Math.max(waiting, IN_FLIGHT.least), IN_FLIGHT.most);
}

/**
 * Sends open-loop load: requests leave on time however slowly earlier ones are answered. Throws at
 * once on a bad plan. Resolves at the deadline or the signal; requests then in flight are not counted.
 */
export function generateLoad(options: LoadOptions): Promise<void> {
  const { plan, baseUrlOf, onTick, signal } = options;
  const {
    schedule = new RateSchedule(plan),
    maxInFlight = inFlightLimit(plan),
  } = options;
  checkLoadPlan(plan);
  const nextTarget = weightedTurns(
    plan.requests.map((request, index) => ({
      ...toLoadTarget(request, baseUrlOf(request.to)),
      index,
    })),
  );
  const sender = new RequestSender(plan.timeoutMs);
  const startedAt = performance.now();
  const endsAt = startedAt + Date.parse(plan.deadline) - Date.now();
  const stalls = new Stalls(startedAt);
  let counter = new TickCounter();
  let pacedAt = startedAt;
  let due = 1;

  function sendOne(reuse: boolean): void {
    const target = nextTarget();
    if (sender.inFlight >= maxInFlight) {
      counter.finished(target.index, {
        failure: 'too many requests in flight',
      });
      return;
    }
    counter.sent++;
    sender.send(target, reuse).then(outcome => {
      const stalledMs =
        outcome.failure === 'timeout'
          ? 0
          : stalls.msOf(outcome.latencyMs, performance.now());
      counter.finished(target.index, { ...outcome, stalledMs });
    });
  }

  function sendDue(now: number): void {
    stalls.notice(now);
    due += schedule.dueBetween(Math.max(pacedAt, now - MAX_CATCH_UP_MS), now);
    pacedAt = now;
    const reuse =
      Math.round(schedule.dueBetween(now, now + 1000)) >
      REUSE_CONNECTIONS_ABOVE_RPS;
    for (; due >= 1; due--) sendOne(reuse);
  }

  function endTick(): void {
    const tick = counter.toTick();
    counter = new TickCounter();
    onTick(tick);
  }

  return new Promise(resolve => {
    if (signal?.aborted || endsAt <= startedAt) {
      resolve();
      return;
    }
    const ticker = setInterval(endTick, TICK_MS);
    const pacer = setInterval(() => {
      const now = performance.now();
      if (now < endsAt) sendDue(now);
      else finish();
    }, PACE_MS);
    function finish(): void {
      clearInterval(ticker);
      clearInterval(pacer);
      signal?.removeEventListener('abort', finish);
      endTick();
      sender.close();
      resolve();
    }
    signal?.addEventListener('abort', finish);
    sendDue(startedAt);
  });
}
