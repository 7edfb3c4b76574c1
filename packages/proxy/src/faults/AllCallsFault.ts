import { BasicFault } from '@faultline/plugin-chaos-common';
import { Exchange } from '../exchanges/Exchange';
import { HeldCalls } from './HeldCalls';
import { INJECTED } from './INJECTED';

/** An ordinary network fault, which meets every call that it is given. */
export class AllCallsFault {
  hits = 0;
  readonly #held = new HeldCalls();

  constructor(private readonly fault: BasicFault) {}

  /** Gives whether the call may go on. */
  async meet(exchange: Exchange): Promise<boolean> {
    const { fault } = this;
    if (fault.type === 'http-error' && Math.random() * 100 >= fault.percent)
      return true;
    this.hits++;
    switch (fault.type) {
      case 'latency': {
        const jitter = (Math.random() * 2 - 1) * fault.jitterMs;
        await this.#held.hold(exchange, Math.max(0, fault.latencyMs + jitter));
        return !exchange.isOver;
      }
      case 'connection-timeout':
        await this.#held.hold(exchange);
        return !exchange.isOver;
      case 'http-error': {
        const { status, body = INJECTED.body, retryAfterSeconds } = fault;
        const wait = retryAfterSeconds !== undefined && {
          'retry-after': String(retryAfterSeconds),
        };
        exchange.reply(status, { ...INJECTED.headers, ...wait }, body);
        return false;
      }
      default:
        exchange.disconnect();
        return false;
    }
  }

  /** Lets the calls that it holds go on. */
  end(): void {
    this.#held.releaseAll();
  }
}
