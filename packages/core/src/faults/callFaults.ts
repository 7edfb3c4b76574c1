import { BasicFaultType, CallFault } from '@faultline/plugin-chaos-common';

/** The ordinary fault that each of a sweep's counts as, for constraints and for evidence. */
export const CALL_FAULT_TYPES: Record<CallFault, BasicFaultType> = {
  error: 'http-error',
  reset: 'partition',
  hang: 'connection-timeout',
  delay: 'latency',
  'lost-reply': 'partition',
};
