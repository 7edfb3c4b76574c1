import { AppliedFault, TracedCall } from '@faultline/plugin-chaos-common';
import { largest, medianOf } from '../math/numbers';
import { callsInto } from './timeouts';
import { callsUnder, edgeKey, endOf, Trial } from './Trial';

/** A pause shorter than this is no back-off. */
const LEAST_PAUSE_MS = 20;
/** So many attempts with no back-off are a storm. */
export const BURST = 4;

export interface Retries {
  /** How many calls the dependency got for each that it gets without a fault. */
  total: number;
  /** The part of that which is the caller's own doing. The rest comes from those who call it again. */
  own: number;
  pausesMs: number[];
  backOff: 'none' | 'fixed' | 'growing';
}

const operationOf = (call: TracedCall): string =>
  edgeKey(call) + call.operation;

function mostAlike(calls: TracedCall[], by: keyof TracedCall): TracedCall[] {
  return [...Map.groupBy(calls, call => call[by]).values()].reduce(
    (most, alike) => (alike.length > most.length ? alike : most),
    [],
  );
}

/** How many times as often as in the `usual` requests one operation's calls were made. */
function timesUsual(
  calls: TracedCall[],
  usual: Trial[],
  by: 'signature' | 'operation',
): number {
  const operation = operationOf(calls[0]);
  const counts = usual.map(
    trial =>
      mostAlike(
        trial.calls.filter(call => operationOf(call) === operation),
        by,
      ).length,
  );
  return Math.floor(mostAlike(calls, by).length / largest(counts, 1));
}

/** An attempt may differ from the one before, as by a time in its body, so both ways of counting are tried. */
function repeatsAmong(calls: TracedCall[], usual: Trial[]): number {
  return largest(
    [...Map.groupBy(calls, operationOf).values()].flatMap(alike => [
      timesUsual(alike, usual, 'signature'),
      timesUsual(alike, usual, 'operation'),
    ]),
    1,
  );
}

/** `usual` are requests that this fault did not touch. */
export function retriesOf(
  fault: AppliedFault,
  trial: Trial,
  usual: Trial[],
): Retries {
  const isReset = fault.kind === 'reset' || fault.kind === 'lost-reply';
  // Go's client, for one, repeats a reset read by itself for each connection that it had kept.
  const attempts = callsUnder(fault, trial).filter(
    ({ reused, effect }, index, all) =>
      !(isReset && reused && effect === 'read' && index < all.length - 1),
  );
  const total = repeatsAmong(attempts, usual);
  const inbound = repeatsAmong(callsInto(fault.from, trial), usual);
  const own = Math.max(1, Math.floor(total / inbound));
  const same = mostAlike(attempts, 'signature');
  const chain = (
    same.length >= own ? same : mostAlike(attempts, 'operation')
  ).slice(0, own);
  const pausesMs = chain
    .slice(1)
    .map((call, index) => Math.max(0, call.startedAt - endOf(chain[index])));
  const grows = pausesMs.at(-1)! >= 1.5 * pausesMs[0];
  const pauses = pausesMs.length > 0 && medianOf(pausesMs) >= LEAST_PAUSE_MS;
  return {
    total,
    own,
    pausesMs,
    backOff: (pauses && (grows ? 'growing' : 'fixed')) || 'none',
  };
}

function mayHaveLanded({ end, status = 0, grpcStatus }: TracedCall): boolean {
  return !(end === 'answered' && (status >= 400 || grpcStatus));
}

/** A write that was sent again although its caller could not know that the first had failed. */
export function repeatedWrite(
  trial: Trial,
  usual: Trial[],
): TracedCall[] | undefined {
  const writes = trial.calls.filter(({ effect }) => effect === 'write');
  const hasOneKey = (calls: TracedCall[]): boolean =>
    calls.every(
      ({ key }) => key && calls.filter(other => other.key === key).length > 1,
    );
  return [...Map.groupBy(writes, operationOf).values()]
    .flatMap(calls => {
      if (timesUsual(calls, usual, 'signature') > 1)
        return [mostAlike(calls, 'signature')];
      // With another body, it is a repeat only if the one before got no answer, or its sender was asked again.
      const isAfterFailure =
        calls[0].end !== 'answered' ||
        repeatsAmong(callsInto(calls[0].from, trial), usual) > 1;
      return isAfterFailure && timesUsual(calls, usual, 'operation') > 1
        ? [calls]
        : [];
    })
    .find(calls => calls.slice(0, -1).some(mayHaveLanded) && !hasOneKey(calls));
}
