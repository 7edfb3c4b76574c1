import {
  BasicFault,
  Injection,
  Measurement,
  NETWORK_FAULT_TYPES,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { toBasicFault } from '../experiments/scenarios';
import { DrillScope, sendsLoad } from './DrillScope';
import { FaultTrace } from './FaultTrace';
import { formatFigure, formatShare } from './format';

type Traffic = Pick<
  Measurement,
  'requestRate' | 'successRate' | 'p95Ms' | 'p99Ms'
>;
type Evidence = Injection['evidence'][number];

/** How traffic changed in a way that this fault would explain, or undefined if it did not. */
function movement(
  fault: BasicFault,
  before: Traffic | null,
  during: Traffic | null,
): string | undefined {
  if (!before || !during) return undefined;
  if ((before.successRate ?? 1) - (during.successRate ?? 1) >= 0.005) {
    return `errors rose from ${formatShare(
      1 - (before.successRate ?? 1),
    )} to ${formatShare(1 - during.successRate!)}`;
  }
  // Lost packets delay only a few calls, and other faults must move more than the noisy tail.
  const figure = fault.type === 'packet-loss' ? 'p99Ms' : 'p95Ms';
  const [usual, now] = [before[figure], during[figure]];
  if (
    usual !== null &&
    now !== null &&
    now - usual >=
      (fault.type === 'latency'
        ? fault.latencyMs / 2
        : Math.max(100, usual / 2))
  ) {
    return `${figure.slice(0, 3)} latency rose from ${formatFigure(
      usual,
      'ms',
    )} to ${formatFigure(now, 'ms')}`;
  }
  return before.requestRate > 0 && during.requestRate < before.requestRate / 2
    ? `completed calls fell from ${before.requestRate.toFixed(
        1,
      )} to ${during.requestRate.toFixed(1)} a second`
    : undefined;
}

/** Whether this fault, if it lands, must show on the calls that the drill measures as its path. */
function showsOnPath({ experiment }: DrillScope): boolean {
  const fault = toBasicFault(experiment.fault);
  const isOutbound =
    !experiment.target.dependency &&
    (fault.type === 'partition' || fault.type === 'dns-failure');
  // Metrics seldom count a status under 500 as an error.
  const looksHealthy = fault.type === 'http-error' && fault.status < 500;
  return (
    NETWORK_FAULT_TYPES.includes(fault.type) && !isOutbound && !looksHealthy
  );
}

/** Where the target has no callers, our own load is what calls it. */
function loadIsPath({ experiment, watched }: DrillScope): boolean {
  return sendsLoad(experiment) && !watched.some(member => member.judged);
}

function pathEvidence(
  trace: FaultTrace,
  before: StageMeasurements,
  during: StageMeasurements,
  scope: DrillScope,
  cutShort: boolean,
): Evidence[] {
  const fault = toBasicFault(scope.experiment.fault);
  const path = loadIsPath(scope) ? 'users' : 'path';
  const said = (landed: boolean, message: string): Evidence[] => [
    { source: 'path', landed, message },
  ];
  const onPath = movement(fault, before[path], during[path]);
  const forUsers = movement(fault, before.users, during.users);
  if (onPath) return said(true, `On the faulted path, ${onPath}.`);
  // After an early stop the path's metrics may not have caught up, but the load has.
  if (showsOnPath(scope) && before[path] && !(cutShort && forUsers)) {
    return said(
      false,
      during[path]
        ? 'Errors, latency and rate on the faulted path stayed as they were.'
        : 'The faulted path had no signals during the fault.',
    );
  }
  if (forUsers) return said(true, `For users, ${forUsers}.`);
  if (trace.hits === undefined || !NETWORK_FAULT_TYPES.includes(fault.type))
    return [];
  return said(
    trace.hits > 0,
    trace.hits > 0
      ? `The runner counted ${trace.hits} requests, connections or packets that met the fault.`
      : 'The runner counted nothing that met the fault.',
  );
}

/** Whether the fault landed: by the runner's proof and, where it can be measured, by its effect. */
export function proveInjection(
  trace: FaultTrace,
  stages: {
    baseline: StageMeasurements;
    underChaos: StageMeasurements;
    cutShort: boolean;
  },
  scope: DrillScope,
): Pick<Injection, 'proven' | 'evidence'> {
  const landed = trace.activeFrom !== undefined;
  const evidence: Evidence[] = [
    { source: 'runner', landed, message: trace.evidence },
    ...(landed
      ? pathEvidence(
          trace,
          stages.baseline,
          stages.underChaos,
          scope,
          stages.cutShort,
        )
      : []),
  ];
  return { proven: evidence.every(item => item.landed), evidence };
}

/** How a network fault's effect still shows in a sample after its removal, if it does. */
export function lingeringEffect(
  sample: Sample,
  baseline: StageMeasurements,
  scope: DrillScope,
): string | undefined {
  const fault = toBasicFault(scope.experiment.fault);
  if (!NETWORK_FAULT_TYPES.includes(fault.type)) return undefined;
  const [before, now] =
    showsOnPath(scope) && baseline.path
      ? [baseline.path, sample.path]
      : [baseline.users, sample.load];
  return movement(
    fault,
    before,
    now && { ...now, successRate: 1 - (now.errorRate ?? 0) },
  );
}
