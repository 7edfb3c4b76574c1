import { edgeKey } from '@faultline/core';
import {
  AppliedFault,
  ProxyCommand,
  SweepSettings,
  TracedCall,
  UnmarkedTraffic,
} from '@faultline/plugin-chaos-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Tap } from './SweepOptions';

const COMMAND_TIMEOUT_MS = 15_000;
const QUIET_MS = 100;
/** A call that nobody holds and that is still open after this long is a stream. */
const STREAM_MS = 1500;

export interface Sighting {
  /** By trace id. */
  calls: Map<string, TracedCall[]>;
  /** By edge. */
  unmarked: Map<string, UnmarkedTraffic>;
}

/** All the proxies of a sweep, as one. */
export class Proxies {
  constructor(
    private readonly taps: Tap[],
    private readonly settings: SweepSettings,
  ) {}

  /** Each proxy learns every mark, and only its own faults. The marks before are forgotten. */
  async arm(
    marks: Map<string, AppliedFault[]>,
    signal: AbortSignal,
  ): Promise<void> {
    const { delayMs, patienceSeconds, loseWriteReplies } = this.settings;
    await this.ask(
      caller => ({
        round: {
          marks: Object.fromEntries(
            [...marks].map(([id, faults]) => [
              id,
              faults
                .filter(({ from }) => from === caller)
                .map(({ from: _, ...fault }) => fault),
            ]),
          ),
          delayMs,
          patienceMs: patienceSeconds * 1000,
          loseWriteReplies,
        },
      }),
      signal,
    );
  }

  /** Waits for the calls that outlive their requests, such as a retry for a caller that has left. */
  async collect(signal: AbortSignal): Promise<Sighting> {
    const latest = Date.now() + 2 * this.settings.patienceSeconds * 1000;
    for (let before = -1; ; await sleep(QUIET_MS, undefined, { signal })) {
      const seen = await this.ask(() => ({}), signal);
      const calls = [...seen.calls.values()].flat();
      const isBusy = calls.some(
        ({ end, fault, durationMs }) =>
          end === 'open' && (fault === 'hang' || durationMs < STREAM_MS),
      );
      if ((calls.length === before && !isBusy) || Date.now() > latest)
        return seen;
      before = calls.length;
    }
  }

  private async ask(
    commandFor: (caller: string) => ProxyCommand,
    outer: AbortSignal,
  ): Promise<Sighting> {
    const signal = AbortSignal.any([
      outer,
      AbortSignal.timeout(COMMAND_TIMEOUT_MS),
    ]);
    const replies = await Promise.all(
      this.taps.map(async tap => {
        const { from } = tap;
        const reports = await tap
          .command(commandFor(from), signal)
          .catch((error: Error) => {
            outer.throwIfAborted();
            throw new Error(
              `The proxy of ${from} did not take a command: ${error.message}`,
            );
          });
        return reports.map(report => ({ from, ...report }));
      }),
    );
    const seen: Sighting = { calls: new Map(), unmarked: new Map() };
    for (const { from, calls, unmarked, overflowed } of replies.flat()) {
      if (overflowed)
        throw new Error(
          `${from} made more marked calls than its proxy can record. Sweep fewer routes.`,
        );
      for (const { traceId, ...call } of calls) {
        if (!seen.calls.has(traceId)) seen.calls.set(traceId, []);
        seen.calls.get(traceId)!.push({ from, ...call });
      }
      for (const [to, traffic] of Object.entries(unmarked)) {
        const key = edgeKey({ from, to });
        const other = seen.unmarked.get(key);
        seen.unmarked.set(key, {
          calls: traffic.calls + (other?.calls ?? 0),
          failures: traffic.failures + (other?.failures ?? 0),
          opaque: traffic.opaque + (other?.opaque ?? 0),
        });
      }
    }
    for (const calls of seen.calls.values())
      calls.sort((a, b) => a.startedAt - b.startedAt);
    return seen;
  }
}
