import { JsonObject } from '@backstage/types';
import {
  Call,
  Callee,
  ReachedService,
  TargetCaller,
  titleOf,
} from '@faultline/core';
import {
  DrillEvidence,
  DrillReport,
  DrillSummary,
  Experiment,
} from '@faultline/plugin-chaos-common';

/** An experiment with the part of the topology that it touches, frozen when it was asked for. */
export interface DrillSubject {
  experiment: Experiment;
  /** The target comes first. */
  reach: ReachedService[];
  crossingShare: number;
  /** The far end of the faulted calls: the dependency, or else the target. */
  callee?: Callee;
  /** The calls among the services in reach. */
  edges?: Call[];
  callers?: TargetCaller[];
  /** The target's edges, a change in which outdates a pass. */
  neighbourhood?: string[];
}

/** What another backend needs in order to finish a drill. It never leaves the backend. */
export interface DrillWork extends Omit<DrillSubject, 'experiment'> {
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
  { experiment, ...work }: DrillSubject,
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

export function summaryOf(report: DrillReport): DrillSummary {
  const {
    id,
    title,
    entityRef,
    service,
    environment,
    stage,
    verdict,
    hypothesisHeld,
    cleanup,
    summary,
    startedBy,
    createdAt,
    endedAt,
  } = report;
  return {
    id,
    title,
    entityRef,
    service,
    environment,
    stage,
    verdict,
    hypothesisHeld,
    cleanup,
    summary,
    startedBy,
    createdAt,
    endedAt,
  };
}
