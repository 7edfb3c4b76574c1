import { Clock, within } from '@faultline/connectors';
import { InjectionTimeline } from '@faultline/core';
import { Sample } from '@faultline/plugin-chaos-common';
import { FaultObservation } from '@faultline/plugin-chaos-node';
import { messageOf } from '../../platform/messageOf';
import { Poller } from '../../platform/Poller';
import { PreparedFault } from '../../preflight/DrillPlan';
import { Removal } from '../state/Removal';
import { removeFault } from './removeFault';
import { FaultProbe } from './Sampler';

const INJECT_TIMEOUT_MS = 120_000;
const LATE_REMOVAL_SECONDS = 20;
/** We stop this long before the runner's own deadline, so that its expiry is never mistaken for a loss. */
const DEADLINE_MARGIN_MS = 1000;
/** A fault that ran for this share of its planned duration has run its course. */
export const COMPLETE_SHARE = 0.8;

/** One fault, from its injection to its removal, with what the runner said of it. */
export class InjectionRun implements FaultProbe {
  readonly trace: InjectionTimeline;
  /** When the fault's maximum duration runs out. */
  readonly latestEnd: number;
  /** When it was first seen to be live. */
  activeAt?: number;
  private injection: 'under-way' | 'done' | 'failed' = 'under-way';
  /** The runner's call, which may go on after we have given it up. */
  private call?: Promise<void>;
  private readonly ending = new AbortController();
  private readonly observer: Poller<FaultObservation>;
  private readonly sustainer: Poller<void>;
  private readonly durationMs: number;
  private lastInactiveAt: number;
  private vanished = false;
  private readonly looks = { active: 0, inactive: 0 };

  /** Injects at once. The caller must have stored the fault's state, and must call `remove`. */
  constructor(
    private readonly fault: PreparedFault,
    private readonly clock: Clock,
  ) {
    const { runner, plan, request } = fault;
    const start = clock.now();
    this.trace = {
      start,
      end: start,
      evidence: 'The runner had not answered when the fault was stopped.',
    };
    this.lastInactiveAt = start;
    this.latestEnd = Date.parse(request.deadline) - DEADLINE_MARGIN_MS;
    this.durationMs = request.fault.durationSeconds * 1000;
    this.observer = new Poller(
      clock,
      signal => runner.observe(plan.state, signal),
      this.ending.signal,
    );
    this.sustainer = new Poller(
      clock,
      async signal => runner.sustain?.(plan.state, signal),
      this.ending.signal,
    );
    within(
      clock,
      INJECT_TIMEOUT_MS,
      async signal => {
        this.call = runner.inject(plan.state, signal);
        await this.call.finally(() => (this.call = undefined));
        // An injection that was given up on may land after the removal has been confirmed.
        if (signal.aborted)
          await removeFault(runner, plan.state, {
            clock,
            seconds: LATE_REMOVAL_SECONDS,
            createInDoubt: false,
          });
      },
      this.ending.signal,
    ).then(
      () => (this.injection = 'done'),
      error => {
        this.injection = 'failed';
        if (!this.ending.signal.aborted)
          this.trace.evidence = `The injection failed: ${messageOf(error)}`;
      },
    );
  }

  get isActive(): boolean {
    return this.activeAt !== undefined;
  }

  /** When to remove it. One that started too late to run its course is left to the duration guard. */
  get plannedEnd(): number {
    if (this.injection === 'failed' || this.vanished) return this.clock.now();
    if (this.activeAt === undefined) return this.latestEnd;
    const end = this.activeAt + this.durationMs;
    return this.latestEnd - this.activeAt >= this.durationMs * COMPLETE_SHARE
      ? Math.min(end, this.latestEnd)
      : end;
  }

  async refresh(): Promise<void> {
    if (this.injection !== 'done') return;
    await Promise.all([
      this.observer.refresh(),
      this.isActive && this.sustainer.refresh(),
    ]);
  }

  latest(): Sample['fault'] {
    const seen =
      this.injection === 'done'
        ? this.observer.latest()?.value
        : {
            status: 'pending' as const,
            affectedReplicas: [],
            evidence: this.trace.evidence,
          };
    if (!seen) {
      if (!this.isActive && this.observer.error)
        this.trace.evidence = `The runner cannot tell: ${this.observer.error}`;
      return null;
    }
    this.follow(seen);
    return { status: seen.status, affectedReplicas: seen.affectedReplicas };
  }

  async remove(seconds: number): Promise<Removal> {
    const { trace, looks } = this;
    const createInDoubt = this.injection !== 'done';
    trace.end = this.clock.now();
    if (this.sustainer.error)
      trace.endedEarly ??= `the fault could not be kept up (${this.sustainer.error})`;
    if (looks.active < COMPLETE_SHARE * (looks.active + looks.inactive))
      trace.endedEarly ??=
        'the runner could not show that the fault stayed in place';
    this.ending.abort();
    const { clock, fault } = this;
    const options = { clock, seconds, createInDoubt };
    const removal = await removeFault(fault.runner, fault.plan.state, options);
    const { call } = this;
    if (!call || removal.goneAt === undefined) return removal;
    // The recovery must be watched after the fault has landed, or an effect that stays would go unseen.
    await within(clock, seconds * 1000, () => call).catch(() => {});
    if (this.call) return removal;
    return removeFault(fault.runner, fault.plan.state, {
      ...options,
      createInDoubt: false,
    });
  }

  private follow(seen: FaultObservation): void {
    const { trace } = this;
    const now = this.clock.now();
    if (seen.hits !== undefined)
      trace.hits = Math.max(trace.hits ?? 0, seen.hits);
    if (seen.status === 'active') {
      this.activeAt ??= now;
      this.looks.active++;
      trace.activeFrom ??= this.lastInactiveAt;
      trace.evidence = seen.evidence;
    } else if (this.activeAt === undefined) {
      this.lastInactiveAt = now;
      trace.evidence = seen.evidence;
    } else if (seen.status === 'pending') {
      this.looks.inactive++;
    } else {
      // An engine that counts the duration itself ends the fault a moment before we would.
      this.vanished = true;
      if (now - this.activeAt < this.durationMs * COMPLETE_SHARE) {
        trace.endedEarly = `something else ended the fault after ${Math.round(
          (now - this.activeAt) / 1000,
        )} s`;
      }
    }
  }
}
