import { percentileOf } from '@faultline/core';
import { Measurement, PlannedRequest } from '@faultline/plugin-chaos-common';
import { LoadDoor, LoadDriver } from '@faultline/plugin-chaos-node';
import { MixSender, receiverKey, receiversOf } from '@faultline/workload';

const BASELINE_REQUESTS = 2;

/** The backend's way to a sweep's routes. */
export class SweepSender {
  mix!: MixSender;
  private readonly doors = new Map<string, LoadDoor>();

  async open(
    driver: LoadDriver,
    requests: PlannedRequest[],
    signal: AbortSignal,
  ): Promise<void> {
    for (const to of receiversOf(requests)) {
      const door = await driver.openDoor!(to, signal);
      this.doors.set(receiverKey(to), door);
      if (signal.aborted) this.close();
      signal.throwIfAborted();
    }
    this.mix = new MixSender(
      requests,
      to => this.doors.get(receiverKey(to))!.baseUrl,
    );
  }

  /** Sends each route, unmarked, before any proxy is there. `cause` is that of a failure. */
  async measure(
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<{ users: Measurement; cause?: string }> {
    const startedAt = performance.now();
    const replies = [];
    for (let turn = 0; turn < BASELINE_REQUESTS; turn++)
      replies.push(
        ...(await Promise.all(
          this.mix.entries.map((_, index) =>
            this.mix.send(index, { timeoutMs, signal }),
          ),
        )),
      );
    const failed = replies.filter(({ ok }) => !ok);
    const durations = replies.map(({ durationMs }) => durationMs);
    return {
      cause: failed[0]?.cause,
      users: {
        requests: replies.length,
        failures: failed.length,
        requestRate: (1000 * replies.length) / (performance.now() - startedAt),
        successRate: 1 - failed.length / replies.length,
        p95Ms: percentileOf(durations, 0.95),
        p99Ms: percentileOf(durations, 0.99),
      },
    };
  }

  close(): void {
    this.mix?.close();
    this.doors.forEach(door => door.close());
  }
}
