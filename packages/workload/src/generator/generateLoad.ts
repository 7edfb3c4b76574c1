import type { LoadPlan } from '@faultline/plugin-chaos-common';
import { MixSender } from '../mix/MixSender';
import { User } from '../mix/User';
import { inFlightLimit, LoadOptions, Pacer } from './Pacer';
import { Stalls } from './Stalls';
import { weightedTurns } from './weightedTurns';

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

/**
 * Sends open-loop load: requests leave on time however slowly earlier ones are answered. Throws at
 * once on a bad plan. Resolves at the deadline or the signal; requests then in flight are not counted.
 */
export function generateLoad(
  options: LoadOptions,
  sender = new MixSender(options.plan.requests, options.baseUrlOf),
): Promise<void> {
  const { plan, maxInFlight = inFlightLimit(plan) } = options;
  checkLoadPlan(plan);
  const nextTurn = weightedTurns(
    plan.requests.map(({ weight, journey }, index) => {
      const steps = sender.stepsOf(index);
      // A later step leaves when the one before it is answered. Its turn only keeps room in the rate.
      return { weight, journey, steps: steps[0] === index ? steps : [] };
    }),
  );
  const pacer = new Pacer(options);
  const stalls = new Stalls(performance.now());
  let due = 1;

  async function sendSteps(steps: number[], user?: User): Promise<void> {
    for (const index of steps) {
      if (sender.inFlight >= maxInFlight) {
        pacer.counter.finished(index, { failure: 'too many requests in flight' });
        return;
      }
      pacer.counter.sent++;
      const { failure, cause, durationMs } = await sender.entries[index].send({
        user,
        timeoutMs: plan.timeoutMs,
        reuse: pacer.reusesConnections,
      });
      pacer.counter.finished(index, {
        failure: cause,
        latencyMs: failure === 'unsent' ? undefined : durationMs,
        stalledMs: failure === 'timeout' ? 0 : stalls.msOf(durationMs, performance.now()),
      });
      if (failure) return;
    }
  }

  return pacer
    .run((requests, now) => {
      stalls.notice(now);
      for (due += requests; due >= 1; due--) {
        const { steps, journey } = nextTurn();
        if (steps.length > 0) sendSteps(steps, journey ? new User() : undefined);
      }
    })
    .finally(() => sender.close());
}
