import {
  Experiment,
  NETWORK_FAULT_TYPES,
} from '@faultline/plugin-chaos-common';
import { ReachedService } from './reachOf';
import { isScenario, SCENARIOS, toBasicFault } from '../faults/scenarios';

/** What in an experiment does not fit the topology around its target, naming the field. */
export function targetProblem(
  { target, fault, workload }: Experiment,
  reach: ReachedService[],
  dependencies: string[],
): string | undefined {
  if (target.dependency && !dependencies.includes(target.dependency)) {
    return `target.dependency: ${target.service} does not depend on ${
      target.dependency
    }. Its dependencies are: ${dependencies.join(', ') || 'none'}.`;
  }
  if (
    target.dependency &&
    !NETWORK_FAULT_TYPES.includes(toBasicFault(fault).type)
  ) {
    return `target.dependency: ${fault.type} is a fault of a service, not of an edge. Leave the dependency out.`;
  }
  if (
    !target.dependency &&
    isScenario(fault.type) &&
    SCENARIOS[fault.type].needs !== 'agent'
  ) {
    return `target.dependency: ${fault.type} is a fault of an edge. Name the dependency.`;
  }
  if (
    workload.profile !== 'existing' &&
    (workload.requests.length === 0 || workload.rps <= 0)
  ) {
    return 'workload: give a rate above 0 and at least one request, or use the profile "existing".';
  }
  const receivers = reach
    .filter(({ role }) => role !== 'dependency')
    .map(({ service }) => service.id);
  const stray = workload.requests.findIndex(
    request => !receivers.includes(request.service),
  );
  return stray < 0
    ? undefined
    : `workload.requests.${stray}.service: load goes only to the target and its callers: ${receivers.join(
        ', ',
      )}.`;
}
