import { EventEmitter } from 'node:events';
import { Protocol } from '../../protocol/manifest';

/** What one proxy carries. Calls from outside the sandbox have no caller. */
export interface Link {
  /** A replica's name. */
  caller?: string;
  service: string;
}

export interface Call extends Link {
  /** The replica that was picked to receive it. */
  receiver: string;
  protocol: Protocol;
  /** Emits `close` when the caller gives up. */
  connection: EventEmitter;
}

/** What becomes of a call in place of its delivery. */
export type Interception =
  | { action: 'reset' }
  | {
      action: 'reply';
      status: number;
      headers: Record<string, string>;
      body: string;
    };

/** What the proxies ask of the sandbox. */
export interface Network {
  /** A ready replica, if the service has one. */
  pick(
    service: string,
    protocol: Protocol,
  ): { name: string; port: number } | undefined;
  /** Resolves when the live faults let the call go on, or have decided its end. */
  intercept(call: Call): Promise<Interception | undefined>;
}
