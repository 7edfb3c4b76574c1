import { JsonObject } from '@backstage/types';
import { titleOf } from '@faultline/core';
import { DrillEvidence, DrillReport } from '@faultline/plugin-chaos-common';
import { DrillSpec } from '../preflight/DrillSpec';

/** What another backend needs in order to finish a drill. It never leaves the backend. */
export interface DrillWork extends Omit<DrillSpec, 'experiment'> {
  /** Stored before injection: from then on the fault may exist. */
  fault?: {
    runner: string;
    state: JsonObject;
    manualRemoval: string;
    /** The runner says that it is gone, but its effect is not. */
    lingering?: boolean;
  };
  silenceId?: string;
  pipelineRevision?: string;
  /** Whose logs the diagnosis read, by the word of the environment: a catalog file can claim any workload. */
  logOwners?: { service: string; owner?: string }[];
}

export interface DrillRecord {
  report: DrillReport;
  work: DrillWork;
  evidence?: DrillEvidence;
}

export function newRecord(
  { experiment, ...work }: DrillSpec,
  start: Pick<DrillReport, 'id' | 'startedBy' | 'reason' | 'createdAt'>,
): DrillRecord {
  return {
    work,
    report: {
      ...start,
      title: titleOf(experiment),
      entityRef: work.reach[0].service.entityRef!,
      service: experiment.target.service,
      environment: experiment.blastRadius.environment,
      stage: 'queued',
      verdict: null,
      hypothesisHeld: null,
      cleanup: 'not-needed',
      summary:
        'Queued: it starts as soon as no earlier drill touches the same services.',
      endedAt: null,
      experiment,
      stageStartedAt: start.createdAt,
      stageEndsAt: null,
      stopRequested: false,
      stopReason: null,
      preflight: [],
      injection: null,
      baseline: null,
      underChaos: null,
      traffic: null,
      recovery: null,
      outstanding: null,
      bounds: [],
      degradation: null,
      reach: work.reach.map(({ service, role }) => ({
        service: service.id,
        entityRef: service.entityRef,
        owner: service.owner,
        role,
        state: 'unknown',
      })),
      recommendations: [],
      notes: [],
    },
  };
}
