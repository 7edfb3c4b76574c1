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
} from '@faultline/plugin-chaos-common';
import { pick } from 'lodash';
import { Drill } from './Drill';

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

function runningReport(drill: Drill): DrillReport {
  const {
    id,
    spec,
    activity,
    waitingFor,
    injections: [first],
  } = drill;
  const { experiment, reach } = spec;
  const unconfirmed = drill.injections.find(({ problem }) => problem);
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
      'preflight',
      'baseline',
      'signals',
      'diagnosis',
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
    summary:
      activity === 'measuring' && waitingFor
        ? `Waiting for ${waitingFor}.`
        : DOING[activity],
    cleanup: cleanupOf(drill),
    injection: first
      ? {
          ...pick(first, ['runner', 'replicas', 'start', 'end']),
          ...drill.proof,
        }
      : null,
    outstanding: unconfirmed
      ? { message: unconfirmed.problem!, remedy: unconfirmed.manualRemoval }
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
