import { JsonValue } from '@backstage/types';
import {
  definedWorkloadSchema,
  drillEvidenceSchema,
  drillReportSchema,
  injectionSchema,
  stepReportSchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { DrillSpec } from '../../preflight/DrillSpec';

export const injectionStateSchema = injectionSchema
  .omit({ proven: true, evidence: true })
  .extend({
    /** What its runner names it after. The first has the drill's own. */
    id: z.string(),
    /** Its index in the spec's steps. */
    step: z.number(),
    service: z.string(),
    /** The runner's own, from which any backend can remove the fault. It never leaves the backend. */
    state: z.record(z.string(), z.custom<JsonValue | undefined>()),
    manualRemoval: z.string(),
    /**
     * From `intended` on, the fault may exist. `stuck` was not seen to end. `lingering` is gone by
     * the runner's word, but its effect is not. `released` was either, until a person ended the lock.
     */
    status: z.enum([
      'intended',
      'active',
      'removing',
      'removed',
      'stuck',
      'lingering',
      'released',
    ]),
    /** Why its cleanup is unconfirmed. */
    problem: z.string().nullable(),
  });
export type InjectionState = z.infer<typeof injectionStateSchema>;

const proofSchema = injectionSchema.pick({ proven: true, evidence: true });

export const drillStateSchema = drillReportSchema
  .pick({
    startedBy: true,
    reason: true,
    createdAt: true,
    endedAt: true,
    stage: true,
    stageStartedAt: true,
    stageEndsAt: true,
    stopReason: true,
    stoppedBy: true,
    preflight: true,
    baseline: true,
    signals: true,
    verdict: true,
    diagnosis: true,
    sweep: true,
    notes: true,
  })
  .extend({
    /** What it is doing, in the order in which it does so. A stage, which readers see, spans several. */
    activity: z.enum([
      'queued',
      'checking',
      'starting-load',
      'measuring',
      'rechecking',
      'injecting',
      'guarding',
      'removing',
      'recovering',
      'judging',
      'releasing',
      'diagnosing',
      'done',
    ]),
    /** What keeps the baseline from ending. */
    waitingFor: z.string().optional(),
    /** After an error or a takeover, all that is left to do is to clean up. */
    isAbandoned: z.boolean().optional(),
    pipelineRevision: z.string().optional(),
    silenceId: z.string().optional(),
    /** Why it failed or is inconclusive. */
    cause: z.string().optional(),
    /** The first step's. */
    proof: proofSchema,
    /** Of a drill with several. Null for one that never started. */
    stepResults: z
      .array(
        stepReportSchema
          .pick({ underChaos: true, traffic: true, hypothesisHeld: true })
          .extend({ proof: proofSchema })
          .nullable(),
      )
      .optional(),
    figures: drillReportSchema.pick({
      hypothesisHeld: true,
      underChaos: true,
      traffic: true,
      bounds: true,
      degradation: true,
      routes: true,
      timeline: true,
      coverage: true,
      edges: true,
      recovery: true,
    }),
    target: drillEvidenceSchema
      .pick({ allReplicas: true, revision: true })
      .optional(),
    /** Those in reach, from which its findings' fixes are written. */
    workloads: z.array(definedWorkloadSchema).optional(),
    /** Of a sweep's callers, by service. */
    sweptRevisions: z.record(z.string(), z.string().optional()).optional(),
    /** Whose logs the diagnosis read, by the word of the environment: a catalog file can claim any workload. */
    logOwners: z
      .array(z.object({ service: z.string(), owner: z.string().optional() }))
      .optional(),
    /** The sentences of a drill that release 0.1.0 finished, which did not store their causes. */
    wording: drillReportSchema
      .pick({
        title: true,
        summary: true,
        cleanup: true,
        reach: true,
        recommendations: true,
      })
      .optional(),
  });

/** A drill: what was asked for, and how far it has come. Only `advance` changes it. */
export interface Drill extends z.infer<typeof drillStateSchema> {
  id: string;
  spec: DrillSpec;
  injections: InjectionState[];
  stopRequested: boolean;
}

export function newDrill(
  spec: DrillSpec,
  start: Pick<
    Drill,
    'id' | 'startedBy' | 'reason' | 'createdAt' | 'pipelineRevision'
  >,
): Drill {
  return {
    ...start,
    spec,
    activity: 'queued',
    stage: 'queued',
    stageStartedAt: start.createdAt,
    stageEndsAt: null,
    endedAt: null,
    stopRequested: false,
    stopReason: null,
    preflight: [],
    baseline: null,
    injections: [],
    verdict: null,
    proof: { proven: false, evidence: [] },
    figures: {
      hypothesisHeld: null,
      underChaos: null,
      traffic: null,
      recovery: null,
      bounds: [],
      degradation: null,
    },
    notes: [],
  };
}

/** Whether it still needs a backend's lease, and keeps other drills from its reach. */
export function holdsReach({ activity }: Drill): boolean {
  return activity !== 'diagnosing' && activity !== 'done';
}

export const LOCKING_STATUSES: InjectionState['status'][] = [
  'stuck',
  'lingering',
];

export function locksTarget({ status }: InjectionState): boolean {
  return LOCKING_STATUSES.includes(status);
}
