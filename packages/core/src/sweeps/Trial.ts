import {
  AppliedFault,
  CallFault,
  SweepEdge,
  SweepOutcome,
  TracedCall,
} from '@faultline/plugin-chaos-common';

/** What a user saw of one request. */
export interface Answer {
  ok: boolean;
  /** Such as "HTTP 200" or "timeout". */
  said: string;
  durationMs: number;
}

/** One marked request that has ended. */
export interface Trial {
  faults: AppliedFault[];
  traceId: string;
  answer: Answer;
  /** The parts of the control group's body that its own lacks. */
  lacks: string[];
  /** In the order in which they began. */
  calls: TracedCall[];
}

export const SEVERITY: Record<SweepOutcome, number> = {
  held: 0,
  degraded: 1,
  broke: 2,
};

export const edgeKey = ({ from, to }: SweepEdge): string =>
  JSON.stringify([from, to]);

export const edgeOf = ({ from, to }: SweepEdge): SweepEdge => ({ from, to });

export const isOn =
  (edge: SweepEdge) =>
  ({ from, to }: SweepEdge): boolean =>
    from === edge.from && to === edge.to;

/** Whether calls wait in the proxy under it, and so keep their connections. */
export const holdsCalls = (kind: CallFault): boolean =>
  kind === 'hang' || kind === 'delay';

export function callsUnder(fault: AppliedFault, trial: Trial): TracedCall[] {
  return trial.calls.filter(
    call =>
      isOn(fault)(call) &&
      call.fault === fault.kind &&
      (fault.operation ?? call.operation) === call.operation,
  );
}

export function faultsMet(trial: Trial): AppliedFault[] {
  return trial.faults.filter(fault => callsUnder(fault, trial).length > 0);
}

export const endOf = ({ startedAt, durationMs }: TracedCall): number =>
  startedAt + durationMs;

export function hasFailed({
  end,
  status = 0,
  grpcStatus,
}: TracedCall): boolean {
  return end !== 'answered' || status >= 400 || !!grpcStatus;
}
