import { AppliedFault, TracedCall } from '@faultline/plugin-chaos-common';
import { largest } from '../math/numbers';
import { callsUnder, endOf, Trial } from './Trial';

/** Within this, two calls ended together, as when a cancellation is passed on. */
export const TOGETHER_MS = 100;

export function callsInto(service: string, trial: Trial): TracedCall[] {
  return trial.calls.filter(({ to }) => to === service);
}

/** The call whose own timeout ended this one: itself, or one above it that passed its cancellation on. */
function firstToLeave(call: TracedCall, trial: Trial): TracedCall {
  const above = callsInto(call.from, trial).find(
    other =>
      other.end === 'abandoned' &&
      other.startedAt <= call.startedAt &&
      other.durationMs > call.durationMs &&
      Math.abs(endOf(other) - endOf(call)) <= TOGETHER_MS,
  );
  return above ? firstToLeave(above, trial) : call;
}

/**
 * The trial with each call marked as abandoned that its caller stopped waiting for, but left open.
 * `answeredAt` tells when a service gave its own answer.
 */
export function withRacesLost(
  trial: Trial,
  answeredAt: (service: string) => number | undefined,
): Trial {
  const calls = trial.calls.map((call): TracedCall => {
    const waitedMs = (answeredAt(call.from) ?? Infinity) - call.startedAt;
    return !call.fault &&
      waitedMs > TOGETHER_MS &&
      waitedMs < call.durationMs - TOGETHER_MS
      ? { ...call, end: 'abandoned', durationMs: Math.round(waitedMs) }
      : call;
  });
  return { ...trial, calls };
}

/** Under a hang, the call into the waiting service that its own caller gave up on. */
export function leftEarly(
  hang: AppliedFault,
  trial: Trial,
): { call: TracedCall; wasOutlived: boolean } | undefined {
  const held = hang.kind === 'hang' ? callsUnder(hang, trial) : [];
  const inbound = callsInto(hang.from, trial);
  const left = inbound.findLast(({ end }) => end === 'abandoned');
  if (!left || held.length === 0) return undefined;
  const wasOutlived =
    largest(held.map(call => call.durationMs)) >
      left.durationMs + TOGETHER_MS ||
    largest(held.map(endOf)) > largest(inbound.map(endOf)) + TOGETHER_MS;
  return { call: firstToLeave(left, trial), wasOutlived };
}

/** Whether a service was still waiting for a hung call when the sweep's patience ended. */
export function waitedForEver(hang: AppliedFault, trial: Trial): boolean {
  const call = callsUnder(hang, trial).find(({ end }) => end === 'outwaited');
  if (!call) return false;
  // One that has answered meanwhile only left its connection open, or never waits for this call.
  const around = callsInto(hang.from, trial).filter(
    ({ startedAt }) => startedAt <= call.startedAt + TOGETHER_MS,
  );
  return around.length > 0
    ? around.some(
        each =>
          each.end !== 'answered' || endOf(each) >= endOf(call) - TOGETHER_MS,
      )
    : trial.answer.durationMs >= call.durationMs - TOGETHER_MS;
}
