import { LoadPlan, LoadTick } from '@faultline/plugin-chaos-common';
import { Receiver, toLoadTarget } from './LoadTarget';
import { RequestSender } from './RequestSender';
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

export interface LoadOptions {
  plan: LoadPlan;
  /** The only address to which a receiver's requests go. */
  baseUrlOf(receiver: Receiver): string;
  onTick(tick: LoadTick): void;
  /** Ends the load before its deadline. */
  signal?: AbortSignal;
  /** A request that falls due beyond this is not sent, and counts as failed. */
  maxInFlight?: number;
}

/** Throws if the plan cannot be sent. */
export function checkLoadPlan({
  requests,
  rps,
  timeoutMs,
  deadline,
}: LoadPlan): void {
  if (requests.length === 0) throw new Error('The load has no requests.');
  const figures = [rps, timeoutMs, ...requests.map(request => request.weight)];
  if (!figures.every(figure => figure > 0 && Number.isFinite(figure))) {
    throw new Error("The load's rate, timeout and weights must be above 0.");
  }
  if (Number.isNaN(Date.parse(deadline)))
    throw new Error('The load has no valid deadline.');
}

/**
 * Sends open-loop load: requests leave on time however slowly earlier ones are answered. Throws at
 * once on a bad plan. Resolves at the deadline or the signal; requests then in flight are not counted.
 */
export function generateLoad(options: LoadOptions): Promise<void> {
  const { plan, baseUrlOf, onTick, signal, maxInFlight = 2000 } = options;
  checkLoadPlan(plan);
  const nextTarget = weightedTurns(
    plan.requests.map(request => toLoadTarget(request, baseUrlOf(request.to))),
  );
  const reuse = plan.rps > REUSE_CONNECTIONS_ABOVE_RPS;
  const sender = new RequestSender(plan.timeoutMs);
  const startedAt = performance.now();
  const endsAt = startedAt + Date.parse(plan.deadline) - Date.now();
  let counter = new TickCounter();
  let pacedAt = startedAt;
  let due = 1;

  function sendOne(): void {
    counter.sent++;
    if (sender.inFlight >= maxInFlight)
      counter.finished({ failure: 'too many requests in flight' });
    else
      sender
        .send(nextTarget(), reuse)
        .then(outcome => counter.finished(outcome));
  }

  function sendDue(now: number): void {
    due += (plan.rps * Math.min(now - pacedAt, MAX_CATCH_UP_MS)) / 1000;
    pacedAt = now;
    for (; due >= 1; due--) sendOne();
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
