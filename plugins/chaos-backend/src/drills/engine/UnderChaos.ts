import {
  Guards,
  judgeDrill,
  lingeringEffect,
  longestRecoverySeconds,
  Recovery,
  RecoveryWatch,
  testEdges,
} from '@faultline/core';
import { Sample } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../../preflight/DrillContext';
import { cleanupOf } from '../state/toReport';
import { DiagnosisGatherer } from './DiagnosisGatherer';
import { DrillRecorder } from './DrillRecorder';
import { InjectionRun } from './InjectionRun';
import { ReadyDrill } from './Preparation';
import { Silence } from './Silence';
import { failureOf, StopSwitch } from './StopSwitch';

/** What a drill does from its injection to its verdict, in this order. */
export class UnderChaos {
  gatherer?: DiagnosisGatherer;
  private fault!: InjectionRun;
  private recovery: Recovery | null = null;

  constructor(
    private readonly ready: ReadyDrill,
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {}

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
    this.fault = new InjectionRun(this.ready.plan.fault, clock);
    await this.guard();
    recorder.apply({ type: 'fault-over' });
  }

  async remove(): Promise<void> {
    const { ready, recorder, stop, context } = this;
    const { plan, sampler, profile } = ready;
    const removing = this.fault.remove(plan.scope.settings.removalSeconds);
    const settling = profile?.end(sampler.recording.ticks);
    recorder.apply({
      type: 'removal-ended',
      id: plan.fault.request.drillId,
      removal: await removing,
    });
    await settling;
    if (recorder.drill.isAbandoned) return;
    stop.rearm();
    this.gatherer = new DiagnosisGatherer(ready, recorder, stop, context);
  }

  /** Waits for the system to return to its baseline, unless the drill is stopped first. */
  async awaitRecovery(): Promise<void> {
    const { recorder, stop, context } = this;
    const {
      plan: { scope },
      sampler,
    } = this.ready;
    const baseline = recorder.drill.baseline!;
    const start = context.clock.now();
    const until = start + longestRecoverySeconds(scope) * 1000;
    const watch = new RecoveryWatch(scope, baseline, start, sampler.recording);
    recorder.apply({
      type: 'recovering',
      until: new Date(until).toISOString(),
    });
    let last: Sample | undefined;
    let isBack = false;
    while (!isBack) {
      const sample = await sampler.next('recovery', {
        signal: stop.signal,
        until,
      });
      if (!sample) break;
      isBack = watch.add(sample);
      last = sample;
    }
    const ranOut = !isBack && !stop.signal.aborted;
    if (isBack || ranOut) this.recovery = watch.result();
    const effect = ranOut && last && lingeringEffect(last, baseline, scope);
    recorder.apply(
      effect ? { type: 'effect-lingers', effect } : { type: 'recovery-ended' },
    );
  }

  judge(): void {
    const { recorder, recovery } = this;
    const { drill } = recorder;
    const {
      plan: { scope, located },
      sampler,
      profile,
    } = this.ready;
    const outcome = {
      recording: sampler.recording,
      baseline: drill.baseline!,
      offeredFactor: profile?.offeredFactor,
      trace: this.fault.trace,
      stopReason: drill.stopReason,
      cleanupConfirmed: cleanupOf(drill) === 'confirmed',
      recovery,
    };
    const { verdict, cause, proof, ...figures } = judgeDrill(outcome, scope);
    const revisionOf = (id: string): string | undefined =>
      located.running.find(peer => peer.service.id === id)?.deployment.revision;
    const edges = testEdges(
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
        target: {
          allReplicas:
            drill.injections[0].replicas.length >= scope.replicas.total,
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

  private async guard(): Promise<void> {
    const { fault, recorder, stop, context } = this;
    const { plan, sampler, profile } = this.ready;
    const guards = new Guards(
      plan.scope,
      recorder.drill.baseline!,
      fault.latestEnd,
    );
    for (;;) {
      const sample = await sampler.next('inject', {
        signal: stop.signal,
        until: fault.plannedEnd,
        fault,
      });
      if (!sample || stop.reason) return;
      const breach = guards.check(sample);
      // Reaching the planned end is no abort, even where that is also the maximum.
      if (
        breach &&
        (breach.rule !== 'max-duration' || fault.plannedEnd > fault.latestEnd)
      ) {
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
      if (!fault.isActive) continue;
      profile?.play();
      recorder.apply({
        type: 'fault-active',
        id: plan.fault.request.drillId,
        until: new Date(fault.plannedEnd).toISOString(),
      });
    }
  }
}
