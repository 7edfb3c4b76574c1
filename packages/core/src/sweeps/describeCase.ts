import {
  AppliedFault,
  CallFault,
  SweepCase,
  SweepEdge,
  SweepTrace,
} from '@faultline/plugin-chaos-common';
import { RouteStudy } from './RouteStudy';
import { faultsMet, Trial } from './Trial';

const MAX_CALLS_SHOWN = 40;

const FAULT_WORDS: Record<CallFault, string> = {
  error: 'an error',
  reset: 'a reset',
  hang: 'a hang',
  delay: 'a delay',
  'lost-reply': 'a lost reply',
};

export const describeEdge = ({ from, to }: SweepEdge): string =>
  `${from} → ${to}`;

export const describeMs = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** Such as "a hang on front → stock". */
export function describeFault(fault: AppliedFault): string {
  const { kind, operation } = fault;
  return `${FAULT_WORDS[kind]} on ${describeEdge(fault)}${
    operation ? ` (${operation})` : ''
  }`;
}

export function toSweepCase(study: RouteStudy, trial: Trial): SweepCase {
  const { said, durationMs } = trial.answer;
  return {
    route: study.request.name,
    faults: faultsMet(trial),
    outcome: study.outcomeOf(trial),
    answer: `${said} after ${describeMs(durationMs)}`,
    traceId: trial.traceId,
  };
}

export function toSweepTrace(study: RouteStudy, trial: Trial): SweepTrace {
  const { calls } = trial;
  const faulted = calls.filter(({ fault }) => fault).slice(0, MAX_CALLS_SHOWN);
  const others = calls
    .filter(({ fault }) => !fault)
    .slice(0, MAX_CALLS_SHOWN - faulted.length);
  return {
    ...toSweepCase(study, trial),
    calls: calls.filter(
      call => faulted.includes(call) || others.includes(call),
    ),
  };
}
