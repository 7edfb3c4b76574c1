import {
  describeReplicaBound,
  DrillEvidence,
  DrillReport,
  hasSeveralSteps,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { intensityOf } from '../faults/intensity';
import { toBasicFault } from '../faults/scenarios';

/** Whether a drill passed or failed. A stop after proven harm counts as a failure. */
export function provesSomething({
  verdict,
  hypothesisHeld,
}: Pick<DrillReport, 'verdict' | 'hypothesisHeld'>): boolean {
  return (
    verdict === 'passed' || verdict === 'failed' || hypothesisHeld === false
  );
}

/** Among much other traffic, a drill can pass although the few requests across an edge all failed. */
export function heldEverywhere({
  verdict,
  edges = [],
}: Pick<DrillReport, 'verdict' | 'edges'>): boolean {
  return verdict === 'passed' && edges.every(test => test.held);
}

/** What a finished drill proved, if anything. */
export function evidenceOf(
  report: DrillReport,
  conditions: Pick<
    DrillEvidence,
    'allReplicas' | 'revision' | 'pipelineRevision' | 'neighbourhood'
  >,
): DrillEvidence | undefined {
  if (!provesSomething(report)) return undefined;
  const [{ replicas, domain }] = stepsOf(report.experiment);
  return {
    drillId: report.id,
    ...report.experiment.target,
    environment: report.environment,
    faultType: toBasicFault(report.experiment.fault).type,
    // In a node or a zone, the bound does not say how many were hit.
    replicaBound: domain ? undefined : describeReplicaBound(replicas),
    hypothesisHeld: heldEverywhere(report),
    at: report.endedAt!,
    edges: report.edges,
    intensity: intensityOf(report.experiment.fault),
    ...(hasSeveralSteps(report.experiment) && { severalSteps: true }),
    ...conditions,
  };
}
