import { AppliedFault, TracedCall } from '@faultline/plugin-chaos-common';
import { largest, medianOf } from '../math/numbers';
import { callsInto } from './timeouts';
import { callsUnder, endOf, isOn, Trial } from './Trial';

/** A pause shorter than this is no back-off. */
const LEAST_PAUSE_MS = 20;

type Sort = (call: TracedCall) => boolean;

export interface Retries {
  /** How many calls the dependency got for each that it gets without a fault. */
  total: number;
  /** The part of that which is the caller's own doing. The rest comes from those who call it again. */
  own: number;
  pausesMs: number[];
  backOff: 'none' | 'fixed' | 'growing';
}

/** How many times as often as usual the most repeated of these calls was made. */
function timesUsual(
  calls: TracedCall[],
  usual: (sort: Sort) => number,
): number {
  return largest(
    (['signature', 'operation'] as const).flatMap(field =>
      [
        ...Map.groupBy(calls, call => `${call.from} ${call[field]}`).values(),
      ].map(([first, ...rest]) => {
        const onEdge = isOn(first);
        // An address that is new with each request has no usual count of its own.
        const base =
          usual(call => onEdge(call) && call[field] === first[field]) ||
          usual(call => onEdge(call) && call.operation === first.operation) ||
          usual(onEdge) ||
          1;
        return Math.floor((rest.length + 1) / base);
      }),
    ),
    1,
  );
}

/** `usual` counts the calls of a sort in a request that this fault did not touch. */
export function retriesOf(
  fault: AppliedFault,
  trial: Trial,
  usual: (sort: Sort) => number,
): Retries {
  const attempts = callsUnder(fault, trial);
  const total = timesUsual(attempts, usual);
  const inbound = timesUsual(callsInto(fault.from, trial), usual);
  const own = Math.max(1, Math.floor(total / inbound));
  const alike = attempts.filter(
    ({ operation }) => operation === attempts[0].operation,
  );
  const stride = Math.max(1, Math.floor(alike.length / total));
  // Where several calls are retried side by side, every so-many-th stands for one of them.
  const chain = alike.filter((_, index) => index % stride === 0).slice(0, own);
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

/** A write that was sent again although its caller could not know that the first had failed. */
export function repeatedWrite(
  trial: Trial,
  usual: (sort: Sort) => number,
): TracedCall[] | undefined {
  const writes = trial.calls.filter(({ effect }) => effect === 'write');
  const mayHaveLanded = ({ fault, end, status = 0, grpcStatus }: TracedCall) =>
    fault !== 'error' && !(end === 'answered' && (status >= 400 || grpcStatus));
  return [
    ...Map.groupBy(writes, ({ from, to, signature }) =>
      JSON.stringify([from, to, signature]),
    ).values(),
  ].find(
    calls =>
      timesUsual(calls, usual) > 1 &&
      calls.slice(0, -1).some(mayHaveLanded) &&
      !calls.every(
        ({ key }) => key && calls.filter(other => other.key === key).length > 1,
      ),
  );
}
