import { LoadTick } from '@faultline/plugin-chaos-common';

const MAX_LATENCIES = 200;
const LEAST_LATENCIES_OF_A_GROUP = 4;
const GROUP_MS = 100;

/** Evenly spaced in rank, from the fastest to the slowest, so that percentiles keep their value. */
function evenSample(latencies: number[], most: number): number[] {
  if (latencies.length <= most) return latencies;
  const sorted = latencies.sort((a, b) => a - b);
  const stride = (sorted.length - 1) / (most - 1);
  return Array.from(
    { length: most },
    (_, index) => sorted[Math.round(index * stride)],
  );
}

export interface Finished {
  failure?: string;
  latencyMs?: number;
  stalledMs?: number;
  /** A script's own route, and how long ago its request ended. */
  route?: string;
  endedAgoMs?: number;
}

interface Group {
  request: number;
  route?: string;
  sentAtTotal: number;
  succeeded: number;
  failed: number;
  latenciesMs: number[];
}

/** Counts the requests of one tick. */
export class TickCounter {
  sent = 0;
  private readonly startedAt = performance.now();
  private readonly groups = new Map<string, Group>();
  private readonly failures: Record<string, number> = {};

  /** `request` is its index in the plan. */
  finished(
    request: number,
    { failure, latencyMs, stalledMs = 0, route, endedAgoMs = 0 }: Finished,
  ): void {
    const sentAt = performance.now() - endedAgoMs - (latencyMs ?? 0);
    const key = `${route ?? request} ${Math.floor(sentAt / GROUP_MS)}`;
    const group = this.groups.get(key) ?? {
      request,
      ...(route && { route }),
      sentAtTotal: 0,
      succeeded: 0,
      failed: 0,
      latenciesMs: [],
    };
    this.groups.set(key, group);
    group.sentAtTotal += sentAt;
    if (latencyMs !== undefined)
      group.latenciesMs.push(Math.round((latencyMs - stalledMs) * 10) / 10);
    if (!failure) {
      group.succeeded++;
      return;
    }
    group.failed++;
    this.failures[failure] = (this.failures[failure] ?? 0) + 1;
  }

  toTick(): LoadTick {
    const now = performance.now();
    const groups = [...this.groups.values()];
    const latencies = groups.flatMap(group => group.latenciesMs);
    const keptShare = MAX_LATENCIES / latencies.length;
    return {
      at: Date.now(),
      durationMs: Math.max(1, Math.round(now - this.startedAt)),
      sent: this.sent,
      succeeded: groups.reduce((sum, group) => sum + group.succeeded, 0),
      failed: groups.reduce((sum, group) => sum + group.failed, 0),
      latenciesMs: evenSample(latencies, MAX_LATENCIES),
      failures: this.failures,
      groups: groups.map(({ sentAtTotal, latenciesMs, ...group }) => ({
        ...group,
        sentAgoMs: Math.round(
          now - sentAtTotal / (group.succeeded + group.failed),
        ),
        latenciesMs: evenSample(
          latenciesMs,
          Math.max(
            LEAST_LATENCIES_OF_A_GROUP,
            Math.floor(latenciesMs.length * keptShare),
          ),
        ),
      })),
    };
  }
}
