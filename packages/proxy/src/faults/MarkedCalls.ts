import {
  CallFault,
  ProxyCommand,
  ProxyReport,
  UnmarkedTraffic,
} from '@faultline/plugin-chaos-common';
import { Address, Ending, Exchange } from '../exchanges/Exchange';
import { describeCall, signatureOf } from './describeCall';
import { HeldCalls } from './HeldCalls';
import { INJECTED } from './INJECTED';

const MAX_CALLS = 50_000;
const BODY_WAIT_MS = 50;
/** The gRPC codes that are the server's fault, as a 5xx is. */
const GRPC_FAILURES = [2, 4, 8, 13, 14, 15];

type Round = NonNullable<ProxyCommand['round']>;
type Call = ProxyReport['calls'][number];

function hasFailed({ end, status = 0, grpcStatus = 0 }: Ending): boolean {
  return end === 'cut' || status >= 500 || GRPC_FAILURES.includes(grpcStatus);
}

/** One caller's part in a sweep: it faults the calls whose mark says so, and records every marked call. */
export class MarkedCalls {
  /** The calls that have met a fault. */
  hits = 0;
  #round?: Round;
  #calls: Call[] = [];
  /** A caller without a timeout is left hanging once for each mark, however often it tries again. */
  readonly #outwaited = new Set<string>();
  readonly #held = new HeldCalls();
  readonly #unmarked = new Map<string, UnmarkedTraffic>();

  command({ round }: ProxyCommand): ProxyReport {
    const report = {
      calls: this.#calls.map(call =>
        call.end === 'open'
          ? { ...call, durationMs: Date.now() - call.startedAt }
          : { ...call },
      ),
      unmarked: structuredClone(Object.fromEntries(this.#unmarked)),
      overflowed: this.#calls.length >= MAX_CALLS,
    };
    if (round) this.#begin(round);
    return report;
  }

  /** From now on no call is marked. */
  end(): void {
    this.#begin(undefined);
  }

  noteOpaque(to: string): void {
    this.#trafficTo(to).opaque++;
  }

  async serve(
    to: string,
    exchange: Exchange,
    upstream: Address,
  ): Promise<void> {
    const round = this.#round;
    const traceId = String(exchange.headers.traceparent).slice(3, 35);
    if (!round || !Object.hasOwn(round.marks, traceId)) {
      exchange.forward(upstream);
      const ending = await exchange.ended;
      const traffic = this.#trafficTo(to);
      traffic.calls++;
      if (hasFailed(ending)) traffic.failures++;
      return;
    }
    const call = this.#record(to, traceId, exchange);
    call.fault = this.#faultFor(call, round);
    if (call.fault) this.hits++;
    if (call.fault === 'error' || call.fault === 'reset')
      // The body tells a retry from another call, but a stream's has no end.
      await Promise.race([
        exchange.discardBody(),
        this.#held.hold(exchange, BODY_WAIT_MS),
      ]);
    if (exchange.isOver) return;
    if (call.fault === 'error')
      exchange.reply(503, INJECTED.headers, INJECTED.body);
    else if (call.fault === 'reset') exchange.reset();
    else if (call.fault === 'hang') await this.#hang(call, exchange, round);
    else {
      if (call.fault === 'delay')
        await this.#held.hold(exchange, round.delayMs);
      // A write whose caller has left must not take effect behind its back.
      if (exchange.isOver) return;
      call.delivered = true;
      exchange.forward(upstream, {
        loseReply: call.fault === 'lost-reply',
        exactlyOnce: true,
      });
    }
  }

  #begin(round?: Round): void {
    this.#round = round;
    this.#calls = [];
    this.#outwaited.clear();
    this.#held.releaseAll();
  }

  #trafficTo(to: string): UnmarkedTraffic {
    if (!this.#unmarked.has(to))
      this.#unmarked.set(to, { calls: 0, failures: 0, opaque: 0 });
    return this.#unmarked.get(to)!;
  }

  #record(to: string, traceId: string, exchange: Exchange): Call {
    const signature = signatureOf(exchange);
    const call: Call = {
      ...describeCall(exchange),
      signature: signature(),
      to,
      traceId,
      delivered: false,
      end: 'open',
      startedAt: Date.now(),
      durationMs: 0,
    };
    if (this.#calls.length < MAX_CALLS) this.#calls.push(call);
    exchange.ended.then(ending => {
      if (call.end === 'open') Object.assign(call, ending);
      call.durationMs = Date.now() - call.startedAt;
      call.signature = signature();
    });
    return call;
  }

  #faultFor(call: Call, round: Round): CallFault | undefined {
    const kind = round.marks[call.traceId].find(
      ({ to, operation = call.operation }) =>
        to === call.to && operation === call.operation,
    )?.kind;
    const isSpared =
      kind === 'lost-reply' &&
      call.effect !== 'read' &&
      !round.loseWriteReplies;
    return isSpared ? undefined : kind;
  }

  async #hang(call: Call, exchange: Exchange, round: Round): Promise<void> {
    const mark = `${call.traceId} ${call.to}`;
    exchange.discardBody();
    if (
      !this.#outwaited.has(mark) &&
      (await this.#held.hold(exchange, round.patienceMs))
    ) {
      call.end = 'outwaited';
      this.#outwaited.add(mark);
    }
    exchange.reset();
  }
}
