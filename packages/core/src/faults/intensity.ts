import { BasicFault, Fault } from '@faultline/plugin-chaos-common';
import { descriptorOf } from './FAULTS';
import { toBasicFault } from './scenarios';

/** The setting of the fault's dial, or undefined for a fault that is all or nothing. */
export function intensityOf(fault: Fault): number | undefined {
  const { dial } = descriptorOf(fault);
  return (
    dial && Number(toBasicFault(fault)[dial.parameter as keyof BasicFault])
  );
}
