import {
  evidenceOf,
  explainCleanup,
  explainDrill,
  titleOf,
} from '@faultline/core';
import {
  Cleanup,
  DrillEvidence,
  DrillReport,
  StepReport,
} from '@faultline/plugin-chaos-common';
import { pick } from 'lodash';
import { Drill } from './Drill';
import { stepReportsOf } from './stepReportsOf';

const DOING: Record<Drill['activity'], string> = {
  queued:
    'Queued: it starts as soon as no earlier drill touches the same services.',
  checking: 'Running the pre-flight checks.',
  'starting-load': 'Starting the load.',
  measuring: 'Measuring the steady state.',
  rechecking: 'Checking once more before the fault.',
  injecting: 'Injecting the fault.',
  guarding: 'The fault is live, and the guards are watching.',
  removing: 'Removing the fault.',
  recovering: 'The fault is gone. Waiting for the system to recover.',
  judging: 'Judging what was measured.',
  releasing: 'Ending the load.',
  diagnosing: 'Looking for the cause in what was recorded.',
  done: '',
};

export function cleanupOf({ injections }: Drill): Cleanup {
  if (injections.length === 0) return 'not-needed';
  return injections.every(({ status }) => status === 'removed')
    ? 'confirmed'
    : 'unconfirmed';
}

function doingOf(
  { activity, waitingFor, spec, sweep }: Drill,
  steps: StepReport[],
): string {
  if (spec.sweep && activity === 'injecting') return 'Starting the proxies.';
  if (spec.sweep && activity === 'guarding')
    return sweep
      ? `Sweeping: ${sweep.counts.cases} cases so far, beside the control group.`
      : 'Learning which calls each route makes.';
  if (activity === 'measuring' && waitingFor)
    return `Waiting for ${waitingFor}.`;
  if (activity !== 'guarding' || steps.length === 1) return DOING[activity];
  const live = steps.filter(({ status }) => status === 'live').length;
  return live === 0
    ? 'Between two steps. The guards are watching.'
    : `${live} of ${steps.length} faults ${
        live > 1 ? 'are' : 'is'
      } live, and the guards are watching.`;
}

function runningReport(drill: Drill): DrillReport {
  const { id, spec } = drill;
  const { experiment, reach } = spec;
  const steps = stepReportsOf(drill);
  const unconfirmed = drill.injections.filter(({ problem }) => problem);
  const joined = (part: 'problem' | 'manualRemoval'): string =>
    unconfirmed.map(injection => injection[part]).join(' ');
  return {
    ...pick(drill, [
      'startedBy',
      'reason',
      'createdAt',
      'endedAt',
      'stage',
      'stageStartedAt',
      'stageEndsAt',
      'stopRequested',
      'stopReason',
      'stoppedBy',
      'preflight',
      'baseline',
      'signals',
      'diagnosis',
      'sweep',
      'notes',
    ]),
    ...drill.figures,
    id,
    title: titleOf(experiment),
    entityRef: reach[0].service.entityRef!,
    service: experiment.target.service,
    environment: experiment.blastRadius.environment,
    experiment,
    verdict: null,
    summary: doingOf(drill, steps),
    cleanup: cleanupOf(drill),
    injection: steps[0].injection,
    steps,
    outstanding:
      unconfirmed.length > 0
        ? { message: joined('problem'), remedy: joined('manualRemoval') }
        : null,
    reach: reach.map(({ service, role }) => ({
      service: service.id,
      entityRef: service.entityRef,
      owner: service.owner,
      role,
      state: 'unknown',
    })),
    recommendations: [],
  };
}

/** A drill as its readers see it. The verdict is shown together with the diagnosis, at the end. */
export function toReport(drill: Drill): DrillReport {
  const { activity, verdict, cause, wording } = drill;
  if (activity !== 'done') return runningReport(drill);
  const report = { ...runningReport(drill), verdict };
  if (!wording) return explainDrill(report, cause);
  const worded = { ...report, ...wording, cleanup: report.cleanup };
  return wording.cleanup === report.cleanup ? worded : explainCleanup(worded);
}

/** What a finished drill proved, if anything. */
export function toEvidence(drill: Drill): DrillEvidence | undefined {
  const { target, pipelineRevision, spec, isAbandoned } = drill;
  if (!target || isAbandoned) return undefined;
  return evidenceOf(toReport(drill), {
    ...target,
    pipelineRevision,
    neighbourhood: spec.neighbourhood,
  });
}
