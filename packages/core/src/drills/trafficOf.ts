import {
  DrillReport,
  NETWORK_FAULT_TYPES,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { toBasicFault } from '../experiments/scenarios';
import { DrillScope } from './DrillScope';
import { FaultTrace } from './FaultTrace';
import { formatShare } from './format';

/** So many requests that a success rate under the bound would show a failure 19 times in 20. */
export function requestsRequired(minSuccessRate: number): number {
  return Math.ceil(Math.log(0.05) / Math.log(minSuccessRate));
}

/** The baseline's rate across the target, since a fault or a circuit breaker hides calls from the metrics. */
function crossingRate(
  baseline: StageMeasurements,
  { experiment: { target }, timing }: DrillScope,
): number | undefined {
  if (timing.synthetic) return undefined;
  return (
    target.dependency
      ? baseline.path
      : baseline.services[target.service] ?? baseline.path
  )?.requestRate;
}

/** Whether enough requests met the fault to tell the hypothesis from its opposite. */
export function trafficOf(
  trace: FaultTrace,
  baseline: StageMeasurements,
  underChaos: StageMeasurements,
  scope: DrillScope,
): NonNullable<DrillReport['traffic']> {
  const { minSuccessRate } = scope.experiment.hypothesis;
  const seconds = (trace.end - (trace.activeFrom ?? trace.end)) / 1000;
  const fromUsers = underChaos.users?.requests ?? 0;
  const rate = crossingRate(baseline, scope);
  // A network fault is met only by the calls of the replicas that have it.
  const shareHit = NETWORK_FAULT_TYPES.includes(
    toBasicFault(scope.experiment.fault).type,
  )
    ? scope.replicas.allowed / scope.replicas.total
    : 1;
  const crossing =
    rate === undefined
      ? fromUsers * scope.crossingShare * shareHit || (trace.hits ?? 0)
      : rate * seconds * shareHit;
  const requests = Math.floor(Math.min(crossing, fromUsers));
  const required = requestsRequired(minSuccessRate);
  return {
    requests,
    required,
    enough: requests >= required,
    message: `About ${requests} requests met the fault, and ${required} are needed to show a success rate of ${formatShare(
      minSuccessRate,
    )} with 95% confidence.`,
  };
}
