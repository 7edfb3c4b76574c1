import { isoNow } from '@faultline/connectors';
import {
  InjectionTimeline,
  Guards,
  lingeringEffect,
  longestRecoverySeconds,
  Recovery,
  RecoveryWatch,
} from '@faultline/core';
import { Sample, StageMeasurements } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../DrillContext';
import { DrillPlan } from '../../preflight/preflight';
import { DrillRecorder } from './DrillRecorder';
import { cleanupAfter } from './releaseEnvironment';
import { InjectionRun } from './InjectionRun';
import { LiveProfile } from './LiveProfile';
import { Sampler } from './Sampler';
import { StopSwitch } from './StopSwitch';

/** A drill that has passed its baseline. */
export interface ReadyDrill {
  plan: DrillPlan;
  baseline: StageMeasurements;
  sampler: Sampler;
  profile?: LiveProfile;
  recorder: DrillRecorder;
  stop: StopSwitch;
  context: DrillContext;
}

/** From here on, any backend knows that the fault may exist and how to remove it. Throws if that cannot be stored. */
export async function storeIntent({
  plan: { fault },
  recorder,
  context,
}: ReadyDrill): Promise<void> {
  const { runner, plan, request } = fault;
  recorder.record.work.fault = {
    runner: runner.name,
    state: plan.state,
    manualRemoval: plan.manualRemoval,
  };
  recorder.update({
    cleanup: 'unconfirmed',
    injection: {
      runner: runner.name,
      replicas: request.replicas,
      start: isoNow(context.clock),
      end: null,
      proven: false,
      evidence: [],
    },
  });
  recorder.enter('inject', 'Injecting the fault.');
  await recorder.save();
}

async function monitor(
  fault: InjectionRun,
  { plan, baseline, sampler, profile, recorder, stop, context }: ReadyDrill,
): Promise<void> {
  const guards = new Guards(plan.scope, baseline, fault.latestEnd);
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
      const message =
        breach.rule === 'signals-dark' && sampler.trouble
          ? `${breach.message} ${sampler.trouble}`
          : breach.message;
      stop.request({
        kind: 'guard',
        rule: breach.rule,
        message,
        at: sample.at,
        sample,
      });
      context.logger.warn(
        `A guard stops drill ${recorder.report.id}: ${message}`,
        { rule: breach.rule, sample: JSON.stringify(sample) },
      );
      return;
    }
    if (fault.isActive) profile?.play();
    if (fault.isActive && !recorder.report.stageEndsAt) {
      recorder.update({
        summary: 'The fault is live, and the guards are watching.',
        stageEndsAt: new Date(fault.plannedEnd).toISOString(),
      });
    }
  }
}

/** Injects the fault, guards it and, whatever happens, removes it. */
export async function runFault(drill: ReadyDrill): Promise<InjectionTimeline> {
  const { plan, sampler, profile, recorder, stop, context } = drill;
  const fault = new InjectionRun(plan.fault, context.clock);
  try {
    await monitor(fault, drill);
  } finally {
    const removing = fault.remove(plan.scope.settings.removalSeconds);
    const settling = profile?.end(sampler.recording.ticks);
    recorder.update({ stopReason: stop.reason });
    recorder.enter('recovery', 'Removing the fault.');
    recorder.update(cleanupAfter(await removing, recorder.record));
    await settling;
  }
  return fault.trace;
}

/** Waits for the system to return to its baseline. Gives null if the drill is stopped first. */
export async function awaitRecovery({
  plan: { scope },
  baseline,
  sampler,
  recorder,
  stop,
  context,
}: ReadyDrill): Promise<Recovery | null> {
  const seconds = longestRecoverySeconds(scope);
  const start = context.clock.now();
  const watch = new RecoveryWatch(scope, baseline, start, sampler.recording);
  recorder.enter(
    'recovery',
    'The fault is gone. Waiting for the system to recover.',
    seconds,
  );
  let last: Sample | undefined;
  for (;;) {
    const sample = await sampler.next('recovery', {
      signal: stop.signal,
      until: start + seconds * 1000,
    });
    if (!sample) break;
    if (watch.add(sample)) return watch.result();
    last = sample;
  }
  if (stop.signal.aborted) return null;

  const effect = last && lingeringEffect(last, baseline, scope);
  if (effect) {
    const { fault } = recorder.record.work;
    fault!.lingering = true;
    recorder.update({
      cleanup: 'unconfirmed',
      outstanding: {
        message: `The runner says that the fault is gone, but its effect is not: ${effect}, and stayed so.`,
        remedy: fault!.manualRemoval,
      },
    });
  }
  return watch.result();
}
