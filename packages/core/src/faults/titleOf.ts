import { Experiment } from '@faultline/plugin-chaos-common';
import { aimOf, descriptorOf } from './FAULTS';
import { isScenario, SCENARIOS, toBasicFault } from './scenarios';

/** Such as "Cut checkout off from payment". */
export function titleOf({
  target,
  fault,
}: Pick<Experiment, 'target' | 'fault'>): string {
  if (!isScenario(fault.type))
    return descriptorOf(fault).title(aimOf(target), toBasicFault(fault));
  const { service, dependency } = target;
  return `${SCENARIOS[fault.type].label}: ${
    dependency ? `${service} to ${dependency}` : service
  }`;
}
