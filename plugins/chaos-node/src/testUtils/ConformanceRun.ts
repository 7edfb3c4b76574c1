import { JsonObject } from '@backstage/types';
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import {
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Runner,
} from '../runners/Runner';
import { DEFAULT_TIMEOUT_MS, eventually } from './eventually';
import { ConformanceFault, RunnerHarness } from './RunnerHarness';
import { waitForStatus } from './waitForStatus';

const LONG_DEADLINE_SECONDS = 180;

export interface PreparedDrill {
  fault: ConformanceFault;
  request: FaultRequest;
  plan: FaultPlan;
  /** The plan's state as the database would give it back. */
  state: JsonObject;
}

/** What the rules share, so that all of them together inject only three faults. */
export class ConformanceRun {
  readonly timeoutMs: number;
  private readonly drills = new Map<string, PreparedDrill>();

  constructor(readonly harness: RunnerHarness, readonly runner: Runner) {
    this.timeoutMs = harness.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  get signal(): AbortSignal {
    return AbortSignal.timeout(DEFAULT_TIMEOUT_MS);
  }

  request(
    fault: ConformanceFault,
    seconds: number = LONG_DEADLINE_SECONDS,
  ): FaultRequest {
    const asked = fault.request.fault;
    return {
      ...fault.request,
      fault: {
        ...asked,
        durationSeconds: Math.min(asked.durationSeconds, seconds),
      },
      drillId: randomUUID(),
      deadline: new Date(Date.now() + seconds * 1000).toISOString(),
    };
  }

  /** The drill of this name, prepared on first use. */
  async drill(
    name: string,
    fault: ConformanceFault = this.harness.faults[0],
    seconds?: number,
  ): Promise<PreparedDrill> {
    let drill = this.drills.get(name);
    if (!drill) {
      const request = this.request(fault, seconds);
      const plan = await this.runner.prepare(request, this.signal);
      const state = JSON.parse(JSON.stringify(plan.state));
      drill = { fault, request, plan, state };
      this.drills.set(name, drill);
    }
    return drill;
  }

  async expectUnchanged(by: string, action: () => Promise<unknown>) {
    const before = JSON.stringify(await this.harness.snapshot());
    await action();
    const after = JSON.stringify(await this.harness.snapshot());
    assert.equal(after, before, `${by} changed the system`);
  }

  expectNoSecret(what: string, value: unknown) {
    const text = JSON.stringify(value);
    for (const secret of this.harness.secrets ?? []) {
      assert(!text.includes(secret), `${what} holds a secret`);
    }
  }

  async expectFelt(drill: PreparedDrill, felt: boolean, patienceMs = 0) {
    await eventually(async () => {
      assert.equal(
        await drill.fault.isFelt(),
        felt,
        felt ? 'The fault is not felt' : 'The fault is still felt',
      );
    }, this.timeoutMs + patienceMs);
  }

  /** Waits until both the runner and the system itself say that the fault is there, or is not. */
  async expectStatus(
    drill: PreparedDrill,
    status: 'active' | 'absent',
    runner: Runner = this.runner,
  ): Promise<FaultObservation> {
    const seen = await waitForStatus(
      runner,
      drill.state,
      status,
      this.timeoutMs,
    );
    await this.expectFelt(drill, status === 'active');
    assert(seen.evidence, `"${status}" came with no evidence`);
    this.expectNoSecret('An observation', seen);
    return seen;
  }

  /** What an instance that has never seen the drill finds of it. */
  async leftoversOf(drill: PreparedDrill): Promise<JsonObject[]> {
    const stranger = await this.harness.createRunner();
    const leftovers = await stranger.listLeftovers(this.signal);
    this.expectNoSecret('A leftover', leftovers);
    const { drillId, deadline } = drill.request;
    const own = leftovers.filter(leftover => leftover.drillId === drillId);
    for (const { deadline: told = deadline } of own)
      assert(
        Math.abs(Date.parse(told) - Date.parse(deadline)) < 10_000,
        `A leftover's deadline is ${told}, and its request's ${deadline}`,
      );
    return own.map(leftover => JSON.parse(JSON.stringify(leftover.state)));
  }

  async removeAll() {
    await Promise.allSettled(
      [...this.drills.values()].map(({ state }) =>
        this.runner.remove(state, this.signal),
      ),
    );
  }
}
