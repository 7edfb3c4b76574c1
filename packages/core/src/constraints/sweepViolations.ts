import { SweepFault } from '@faultline/plugin-chaos-common';
import { CALL_FAULT_TYPES } from '../faults/callFaults';
import { Constraints } from './constraintsSchema';
import { ConstraintError } from './errors';
import { describeRange, isInRange } from './Range';

/** A sweep may do to a call what an ordinary drill may do to an edge. */
export function* sweepViolations(
  sweep: SweepFault,
  { faults, workloads }: Constraints,
): Generator<ConstraintError> {
  const kinds = new Set([
    ...sweep.faults,
    ...(sweep.replay?.faults ?? []).map(({ kind }) => kind),
  ]);
  for (const kind of kinds)
    if (faults && !faults[CALL_FAULT_TYPES[kind]])
      yield new ConstraintError(
        `fault.faults: "${kind}" needs ${CALL_FAULT_TYPES[kind]}, which is not allowed.`,
      );
  const range = faults?.latency?.latencyMs;
  if (kinds.has('delay') && range && !isInRange(sweep.delayMs, range))
    yield new ConstraintError(
      `fault.delayMs: ${
        sweep.delayMs
      } is not allowed. It must be ${describeRange(range)}.`,
    );
  if (sweep.loseWriteReplies && !workloads.allowWrites)
    yield new ConstraintError(
      'fault.loseWriteReplies: it can make a write take effect twice, and workloads.allowWrites is off.',
    );
}
