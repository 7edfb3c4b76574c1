import { isoNow } from '@faultline/connectors';
import { gapsIn, sampleOfStep } from '@faultline/core';
import {
  endOfStep,
  GuardRule,
  Sample,
  spanOf,
} from '@faultline/plugin-chaos-common';
import { DrillContext } from '../../preflight/DrillContext';
import { recheckStep } from '../../preflight/recheckStep';
import { DrillEvent } from '../state/DrillEvent';
import { DrillRecorder } from './DrillRecorder';
import { COMPLETE_SHARE } from './InjectionRun';
import { ReadyDrill } from './Preparation';
import { intentOf, StepRun } from './StepRun';
import { failureOf, StopSwitch } from './StopSwitch';

/** An earlier step's replicas may still be coming back. */
const WORTH_A_WAIT = 'replicas-ready';

/** Starts each step when it is due, and removes it when it has run its course. Nothing here makes a guard wait. */
export class StepSequence {
  readonly runs: StepRun[];
  /** When the drill's maximum duration runs out, in epoch milliseconds. */
  private readonly latest: number;
  private readonly ending = new AbortController();

  constructor(
    private readonly ready: ReadyDrill,
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {
    const { steps } = recorder.drill.spec;
    this.runs = steps.map(
      (step, index) => new StepRun(index, step, context.clock),
    );
    this.latest =
      Date.parse(ready.plan.fault.request.deadline) +
      (spanOf(steps) - steps[0].fault.durationSeconds) * 1000;
  }

  /** When the next live step is to be removed. */
  get nextEnd(): number {
    return Math.min(...this.runs.map(run => run.live?.plannedEnd ?? Infinity));
  }

  /** When the last step should end, as far as can be told now. */
  get lastEnd(): number {
    const origin = this.runs[0].injection?.activeAt ?? this.context.clock.now();
    return Math.max(
      ...this.runs.map(({ step, injection }) =>
        injection?.isActive
          ? injection.plannedEnd
          : origin + endOfStep(step) * 1000,
      ),
    );
  }

  /** Injects the steps that start at once, whose intent the caller has stored. */
  begin(): void {
    const { plan } = this.ready;
    const plans = [plan, ...plan.furtherSteps];
    for (const run of this.runs)
      if (run.step.startAfterSeconds === 0) run.inject(plans[run.index].fault);
  }

  /** Call it only after a sample that broke no guard, so that no fault is added to harm. */
  startDue(sample: Sample): void {
    const now = this.context.clock.now();
    for (const run of this.runs) {
      if (run.injection || run.isPreparing || !this.isDue(run)) continue;
      const { index, step, blocker } = run;
      const { scope } = this.ready.sampler.steps[index];
      const gaps = gapsIn(sampleOfStep(sample, index), scope);
      const leastMs = step.fault.durationSeconds * 1000 * COMPLETE_SHARE;
      if (now + leastMs >= this.latest)
        this.giveUp(
          run,
          blocker ? 'step-blocked' : 'max-duration',
          blocker ?? "The drill's maximum duration left it too little time.",
        );
      else if (gaps.length > 0)
        run.blocker = `There were no signals from: ${gaps.join(', ')}.`;
      else this.start(run);
    }
  }

  /** Removes the steps whose time is up. Gives whether the drill goes on: not after a step that proved nothing, or is stuck. */
  endDue(): boolean {
    const now = this.context.clock.now();
    const due = this.runs.filter(run => run.live && run.live.plannedEnd <= now);
    if (
      this.runs.every(run => due.includes(run) || (run.injection && !run.live))
    )
      return false;
    for (const run of due) {
      this.recorder.apply({ type: 'step-over', id: run.id! });
      // Once the sequence is closed, `removeAll` reports it.
      this.remove(run).then(ended => {
        if (!this.ending.signal.aborted) this.recorder.apply(ended);
      });
    }
    return this.runs.every(
      ({ live, injection, removal }) =>
        live ||
        !injection ||
        (injection.isActive &&
          !injection.trace.endedEarly &&
          (!removal || removal.goneAt !== undefined)),
    );
  }

  /** From here on no step starts. */
  close(): void {
    this.ending.abort();
    for (const { id, injection } of this.runs)
      if (id && !injection) this.recorder.apply({ type: 'step-withdrawn', id });
  }

  async removeAll(): Promise<void> {
    const now = this.context.clock.now();
    for (const { live } of this.runs)
      if (live?.isActive && live.plannedEnd > now && !this.stop.reason)
        live.trace.endedEarly ??= 'it was removed when another step went wrong';
    await Promise.all(
      this.runs
        .filter(run => run.injection)
        .map(async run => this.recorder.apply(await this.remove(run))),
    );
  }

  /** The plan's order holds however slow the runners are: what it follows is gone, and what it joins is live. */
  private isDue({ step: { startAfterSeconds } }: StepRun): boolean {
    const origin = this.runs[0].injection!.activeAt ?? Infinity;
    return (
      this.context.clock.now() >= origin + startAfterSeconds * 1000 &&
      this.runs.every(({ step, injection, removal }) =>
        endOfStep(step) <= startAfterSeconds
          ? removal?.goneAt !== undefined
          : step.startAfterSeconds >= startAfterSeconds || injection?.isActive,
      )
    );
  }

  private async start(run: StepRun): Promise<void> {
    const { recorder, stop, context, latest } = this;
    const { index } = run;
    const signal = AbortSignal.any([this.ending.signal, stop.signal]);
    run.isPreparing = true;
    try {
      const found = await recheckStep(
        recorder.drill,
        { index, latest },
        context,
        signal,
      );
      if (signal.aborted) return;
      if ('blockers' in found) {
        const passing = found.blockers.find(({ id }) => id === WORTH_A_WAIT);
        run.blocker = (passing ?? found.blockers[0]).message;
        if (!passing) this.giveUp(run, 'step-blocked', run.blocker);
        return;
      }
      const watch = this.ready.sampler.steps[index];
      watch.scope = { ...watch.scope, replicas: found.replicas };
      const injection = intentOf(found.fault, index);
      run.id = injection.id;
      recorder.apply({ type: 'step-intended', injection });
      await recorder.save();
      const isStored = recorder.drill.injections.some(
        ({ id }) => id === injection.id,
      );
      if (isStored && !signal.aborted) run.inject(found.fault);
    } catch (error) {
      if (!signal.aborted) stop.request(failureOf(error, context.clock));
    } finally {
      run.isPreparing = false;
    }
  }

  private giveUp({ index }: StepRun, rule: GuardRule, cause: string): void {
    this.stop.request({
      kind: 'guard',
      rule,
      message: `Step ${index + 1} could not start. ${cause}`,
      at: isoNow(this.context.clock),
    });
  }

  private async remove(run: StepRun): Promise<DrillEvent> {
    const { removalSeconds } = this.ready.plan.scope.settings;
    const removal = await run.remove(removalSeconds);
    return { type: 'removal-ended', id: run.id!, removal };
  }
}
