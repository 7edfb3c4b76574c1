import {
  BasicFault,
  Fault,
  GradedFaultType,
} from '@faultline/plugin-chaos-common';
import { toBasicFault } from './scenarios';

interface Dial {
  parameter: string;
  /** Where a search for the breaking point begins. */
  weakest: number;
  /** Such as "400 ms of latency". */
  describe(value: number): string;
}

/** The one parameter by which each graded fault grows stronger. */
export const DIALS: Record<GradedFaultType, Dial> = {
  latency: {
    parameter: 'latencyMs',
    weakest: 100,
    describe: value => `${value} ms of latency`,
  },
  'packet-loss': {
    parameter: 'lossPercent',
    weakest: 5,
    describe: value => `${value}% packet loss`,
  },
  'http-error': {
    parameter: 'percent',
    weakest: 5,
    describe: value => `${value}% of errors`,
  },
  'cpu-stress': {
    parameter: 'loadPercent',
    weakest: 25,
    describe: value => `${value}% CPU load`,
  },
  'memory-pressure': {
    parameter: 'percentOfLimit',
    weakest: 20,
    describe: value => `memory at ${value}% of its limit`,
  },
  'disk-fill': {
    parameter: 'megabytes',
    weakest: 50,
    describe: value => `${value} MB written to disk`,
  },
};

/** The setting of the fault's dial, or undefined for a fault that is all or nothing. */
export function intensityOf(fault: Fault): number | undefined {
  const basic = toBasicFault(fault);
  const dial: Dial | undefined = DIALS[basic.type as GradedFaultType];
  return dial && Number(basic[dial.parameter as keyof BasicFault]);
}
