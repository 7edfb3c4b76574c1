import {
  jointRecovery,
  judgeDrill,
  judgeSteps,
  lingeringEffect,
  longestRecoverySeconds,
  Recovery,
  RecoveryWatch,
  StepOutcome,
  testEdges,
} from '@faultline/core';
import { definedWorkloadSchema } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../../preflight/DrillContext';
import { cleanupOf } from '../state/toReport';
import { DiagnosisGatherer } from './DiagnosisGatherer';
import { DrillRecorder } from './DrillRecorder';
import { ReadyDrill } from './Preparation';
import { Silence } from './Silence';
import { StepGuards } from './StepGuards';
import { StepSequence } from './StepSequence';
import { failureOf, StopSwitch } from './StopSwitch';

/** What a drill does from its injection to its verdict, in this order. */
export class UnderChaos {
  gatherer?: DiagnosisGatherer;
  private readonly steps: StepSequence;
  private recovery: Recovery | null = null;

  constructor(
    private readonly ready: ReadyDrill,
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {
    this.steps = new StepSequence(ready, recorder, stop, context);
  }

  /** Injects only once any backend could learn that the fault may exist, and how to remove it. */
  async inject(): Promise<void> {
    const {
      recorder,
      stop,
      context: { clock },
    } = this;
    await recorder.save().catch(error => stop.request(failureOf(error, clock)));
    if (stop.reason) {
      recorder.apply({ type: 'withdrawn', reason: stop.reason });
      return;
    }
    try {
      this.steps.begin();
      await this.guard();
    } finally {
      this.steps.close();
    }
    recorder.apply({ type: 'fault-over' });
  }

  async remove(): Promise<void> {
    const { ready, recorder, stop, context } = this;
    const { sampler, profile } = ready;
    await Promise.all([
      this.steps.removeAll(),
      profile?.end(sampler.recording.ticks),
    ]);
    if (recorder.drill.isAbandoned) return;
    stop.rearm();
    this.gatherer = new DiagnosisGatherer(ready, recorder, stop, context);
  }

  /** Waits for the system to return to its baseline, unless the drill is stopped first. */
  async awaitRecovery(): Promise<void> {
    const { recorder, stop, context } = this;
    const { sampler } = this.ready;
    const start = context.clock.now();
    const injected = this.outcomes().filter(({ trace }) => trace);
    const until = start + longestRecoverySeconds(sampler.scope) * 1000;
    const watches = injected.map(
      ({ scope, baseline, recording }) =>
        new RecoveryWatch(scope, baseline, start, recording),
    );
    recorder.apply({
      type: 'recovering',
      until: new Date(until).toISOString(),
    });
    let isBack = false;
    while (
      !isBack &&
      (await sampler.next('recovery', { signal: stop.signal, until }))
    )
      isBack = watches
        .map((watch, at) => watch.add(injected[at].recording.samples.at(-1)!))
        .every(Boolean);
    const ranOut = !isBack && !stop.signal.aborted;
    if (isBack || ranOut)
      this.recovery = jointRecovery(watches.map(watch => watch.result()));
    const effects = injected.flatMap(({ id, recording, baseline, scope }) => {
      const last = recording.samples.at(-1)!;
      const effect =
        ranOut &&
        last.stage === 'recovery' &&
        lingeringEffect(last, baseline, scope);
      return effect ? [[id, effect]] : [];
    });
    recorder.apply(
      effects.length > 0
        ? { type: 'effect-lingers', effects: Object.fromEntries(effects) }
        : { type: 'recovery-ended' },
    );
  }

  judge(): void {
    const { recorder, recovery } = this;
    const { drill } = recorder;
    const { plan, profile } = this.ready;
    const outcomes = this.outcomes();
    const ending = {
      offeredFactor: profile?.offeredFactor,
      stopReason: drill.stopReason,
      cleanupConfirmed: cleanupOf(drill) === 'confirmed',
      recovery,
    };
    const [{ scope, recording, baseline, trace }] = outcomes;
    const outcome = { ...ending, recording, baseline, trace: trace! };
    const { verdict, cause, proof, steps, ...figures } =
      outcomes.length > 1
        ? judgeSteps(outcomes, ending)
        : { ...judgeDrill(outcome, scope), steps: undefined };
    const revisionOf = (id: string): string | undefined =>
      plan.located.running.find(peer => peer.service.id === id)?.deployment
        .revision;
    // What several faults did cannot be pinned on one edge.
    const edges = steps
      ? []
      : testEdges(
          { ...figures, verdict },
          drill.spec.steps[0].callers ?? [],
          outcome,
          scope,
        );
    recorder.apply({
      type: 'judged',
      judgement: {
        verdict,
        cause,
        proof,
        stepResults: steps,
        workloads: plan.located.running.map(peer =>
          definedWorkloadSchema.parse(peer.deployment),
        ),
        target: {
          allReplicas: drill.injections.every(
            ({ step, replicas }) =>
              replicas.length >= outcomes[step].scope.replicas.total,
          ),
          revision: revisionOf(scope.step.target.service),
        },
        figures: {
          ...figures,
          edges: edges.map(test => ({
            ...test,
            revision: revisionOf(test.dependent),
          })),
          recovery: recovery && {
            recovered: recovery.recovered,
            seconds: recovery.seconds,
            outstanding: recovery.outstanding,
            ...(recovery.onlyMissing && { onlyMissing: true }),
          },
        },
      },
    });
  }

  /** Only for a drill that left everything clean and healthy: otherwise on-call should hear of it. */
  async silenceAftermath(): Promise<void> {
    const { recorder, ready, context } = this;
    if (recorder.drill.figures.recovery?.recovered)
      await new Silence(ready.plan, recorder, context.clock).coverAftermath();
  }

  private outcomes(): (StepOutcome & { id?: string })[] {
    const { sampler, baselines } = this.ready;
    return this.steps.runs.map(({ id, index, injection }) => ({
      id,
      scope: sampler.steps[index].scope,
      recording: sampler.steps[index].recording,
      baseline: baselines[index],
      trace: injection?.trace,
    }));
  }

  private async guard(): Promise<void> {
    const { steps, recorder, stop, context } = this;
    const { sampler, profile } = this.ready;
    const guards = new StepGuards(steps.runs, this.ready);
    while (steps.endDue()) {
      const sample = await sampler.next('inject', {
        signal: stop.signal,
        until: steps.nextEnd,
        faults: steps.runs,
      });
      if (stop.reason) return;
      if (!sample) continue;
      const breach = guards.check(sample);
      if (breach) {
        const { rule } = breach;
        const message =
          rule === 'signals-dark' && sampler.trouble
            ? `${breach.message} ${sampler.trouble}`
            : breach.message;
        stop.request({ kind: 'guard', rule, message, at: sample.at, sample });
        context.logger.warn(
          `A guard stops drill ${recorder.drill.id}: ${message}`,
          { rule, sample: JSON.stringify(sample) },
        );
        return;
      }
      for (const { id, live } of steps.runs) {
        if (!live?.isActive) continue;
        profile?.play();
        recorder.apply({
          type: 'fault-active',
          id: id!,
          until: new Date(steps.lastEnd).toISOString(),
        });
      }
      if (!steps.endDue()) return;
      steps.startDue(sample);
    }
  }
}
