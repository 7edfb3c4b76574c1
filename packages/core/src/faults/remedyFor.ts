import { Experiment } from '@faultline/plugin-chaos-common';
import { aimOf, descriptorOf } from './FAULTS';

/** What to change when a fault breaks the hypothesis. */
export function remedyFor({
  target,
  fault,
}: Pick<Experiment, 'target' | 'fault'>): string {
  return descriptorOf(fault).remedy(aimOf(target));
}
