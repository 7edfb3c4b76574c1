import { Clock, isoNow } from '@faultline/connectors';
import { StopReason } from '@faultline/plugin-chaos-common';
import { messageOf } from '../../platform/messageOf';

/** After these, the drill goes on to measure recovery. The others end it as soon as it is clean. */
const GENTLE: StopReason['kind'][] = ['guard', 'person'];

/** Carries requests to stop into a running drill. */
export class StopSwitch {
  /** The first of each kind, in their order. */
  readonly requests: StopReason[] = [];
  private controller = new AbortController();

  /** The first request. */
  get reason(): StopReason | null {
    return this.requests[0] ?? null;
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** A repeated request is harmless. */
  request(reason: StopReason): void {
    if (this.requests.some(({ kind }) => kind === reason.kind)) return;
    this.requests.push(reason);
    this.controller.abort(new Error(reason.message));
  }

  /** Lets the drill go on to its recovery, unless a request forbids that. A new request stops it again. */
  rearm(): void {
    if (this.requests.every(({ kind }) => GENTLE.includes(kind)))
      this.controller = new AbortController();
  }
}

export function failureOf(error: unknown, clock: Clock): StopReason {
  return {
    kind: 'error',
    message: `Faultline could not go on: ${messageOf(error)}`,
    at: isoNow(clock),
  };
}
