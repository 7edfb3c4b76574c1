import { FaultState } from '../../protocol/api';

/** A fault that has begun. It is given a signal that aborts when it must end. */
export interface LiveFault {
  state(): Omit<FaultState, 'id'>;
}
