import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadTick } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { Cluster, ContainerRef, hasStatus } from '../cluster';

const RECONNECT_MS = 500;
/** Two ticks come each second, so a connection that is silent this long is dead. */
const STALL_MS = 5000;
const SILENT_MS = 2000;
/** Five minutes' worth, should nobody take them. */
const MAX_WAITING_TICKS = 600;

const tickSchema = z.object({
  at: z.number(),
  durationMs: z.number(),
  sent: z.number(),
  succeeded: z.number(),
  failed: z.number(),
  latenciesMs: z.array(z.number()),
  failures: z.record(z.string(), z.number()),
  groups: z
    .array(
      z.object({
        request: z.int(),
        route: z.string().optional(),
        sentAgoMs: z.number(),
        succeeded: z.number(),
        failed: z.number(),
        latenciesMs: z.array(z.number()),
      }),
    )
    .optional(),
});

function parseTick(line: string): LoadTick | undefined {
  try {
    return tickSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** Reads a load pod's ticks from its log, each once, across dropped connections. */
export class TickFollower {
  /** The last thing that was not a tick: the program's complaint, or the cluster's. */
  lastProblem?: string;
  readonly #waiting: LoadTick[] = [];
  #newestAt = -Infinity;
  /** How far our clock is ahead of the pod's, judged by the tick that came fastest. */
  #clockOffsetMs = Infinity;

  constructor(
    private readonly cluster: Cluster,
    private readonly container: ContainerRef,
  ) {}

  get hasTicked(): boolean {
    return this.#newestAt > -Infinity;
  }

  get isSilent(): boolean {
    return Date.now() - (this.#newestAt + this.#clockOffsetMs) > SILENT_MS;
  }

  /** The ticks since the last call, timed by our clock. */
  takeTicks(): LoadTick[] {
    return this.#waiting
      .splice(0)
      .map(tick => ({ ...tick, at: tick.at + this.#clockOffsetMs }));
  }

  /** Resolves once the signal aborts, the pod is gone, or its log has ended with nothing new. */
  async follow(signal: AbortSignal): Promise<void> {
    for (
      let quietEnds = 0;
      !signal.aborted && quietEnds < 3;
      await sleep(RECONNECT_MS)
    ) {
      const before = this.#newestAt;
      try {
        await this.#readLog(signal);
        quietEnds = this.#newestAt === before ? quietEnds + 1 : 0;
      } catch (error) {
        this.lastProblem = (error as Error).message;
        if (hasStatus(error, 403, 404)) return;
      }
    }
  }

  async #readLog(signal: AbortSignal): Promise<void> {
    const stalled = new AbortController();
    const watchdog = setTimeout(() => stalled.abort(), STALL_MS);
    try {
      const input = await this.cluster.followLogs(
        this.container,
        AbortSignal.any([signal, stalled.signal]),
      );
      for await (const line of createInterface({ input })) {
        watchdog.refresh();
        this.#read(line);
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  #read(line: string): void {
    const tick = parseTick(line);
    if (!tick) {
      this.lastProblem = line.slice(0, 300);
      return;
    }
    if (tick.at <= this.#newestAt) return;
    this.#newestAt = tick.at;
    this.#clockOffsetMs = Math.min(this.#clockOffsetMs, Date.now() - tick.at);
    if (this.#waiting.push(tick) > MAX_WAITING_TICKS) this.#waiting.shift();
  }
}
