import { FaultState } from '../../protocol/api';
import { Call, Interception } from '../proxies/Network';

/** A fault that has begun. It is given a signal that aborts when it must end. */
export interface LiveFault {
  state(): Omit<FaultState, 'id'>;
  intercept?(call: Call): Promise<Interception | undefined>;
}
