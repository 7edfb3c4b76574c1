import { Experiment } from '@faultline/plugin-chaos-common';
import { aimOf, descriptorOf } from './FAULTS';

/** What to change when a fault, or several together, break the hypothesis. */
export function remedyFor(
  experiment: Pick<Experiment, 'target' | 'fault' | 'steps'>,
): string {
  const remedies = (experiment.steps ?? [experiment]).map(({ target, fault }) =>
    descriptorOf(fault).remedy(aimOf(target)),
  );
  return [...new Set(remedies)].join(' ');
}
