import type { LoadPlan } from '@faultline/plugin-chaos-common';
import { MixSender } from '../mix/MixSender';
import { User } from '../mix/User';
import { inFlightLimit, LoadOptions, MAX_CATCH_UP_MS, Pacer } from './Pacer';
import { peakOf } from './RateSchedule';
import { Stalls } from './Stalls';
import { weightedTurns } from './weightedTurns';

/** Replies are read after so many requests, so that a burst reuses their connections. */
const SLICE = 32;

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
  const mostDue = 2 + (peakOf(plan) * MAX_CATCH_UP_MS) / 1000;
  let due = 1;
  let rest: NodeJS.Immediate | undefined;

  async function sendSteps(steps: number[], user?: User): Promise<void> {
    for (const index of steps) {
      if (sender.inFlight >= maxInFlight) {
        pacer.counter.finished(index, {
          failure: 'too many requests in flight',
        });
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
        stalledMs:
          failure === 'timeout'
            ? 0
            : stalls.msOf(durationMs, performance.now()),
      });
      if (failure) return;
    }
  }

  function sendDue(): void {
    for (let left = SLICE; due >= 1 && left > 0; due--, left--) {
      const { steps, journey } = nextTurn();
      if (steps.length > 0) sendSteps(steps, journey ? new User() : undefined);
    }
    rest = due >= 1 ? setImmediate(sendDue) : undefined;
  }

  return pacer
    .run((requests, now) => {
      stalls.notice(now);
      due = Math.min(due + requests, mostDue);
      if (!rest) sendDue();
    })
    .finally(() => {
      clearImmediate(rest);
      sender.close();
    });
}
