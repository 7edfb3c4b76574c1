import { Address, Exchange } from '@faultline/proxy';
import { Protocol } from '../../protocol/manifest';

/** What one proxy carries. Calls from outside the sandbox have no caller. */
export interface Link {
  /** A replica's name. */
  caller?: string;
  service: string;
  protocol: Protocol;
}

export interface Call extends Link {
  /** The replica that was picked to receive it. */
  receiver: string;
  address: Address;
  exchange: Exchange;
}

/** What the proxies ask of the sandbox. */
export interface Network {
  /** A ready replica, if the service has one. */
  pick(link: Link): Pick<Call, 'receiver' | 'address'> | undefined;
  /** Passes the call on, as far as the live faults let it. */
  carry(call: Call): Promise<void>;
}
