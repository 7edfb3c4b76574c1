import {
  describeReplicaBound,
  DrillEvidence,
} from '@faultline/plugin-chaos-common';
import { isTotalLoss, trialsOf } from '../topology/edgeTrials';
import { Demand } from './demandsOf';

const REPLICA_LOSSES = ['pod-kill', 'pod-failure'];
const ONE = describeReplicaBound({ count: 1 });

/** The drills that took a service's replica or its dependency away, each as it went for that service. */
export function trialsFor(
  { kind, name }: Demand,
  service: string,
  drills: DrillEvidence[],
): DrillEvidence[] {
  if (kind === 'replica')
    return drills.filter(
      drill =>
        drill.service === service &&
        REPLICA_LOSSES.includes(drill.faultType) &&
        // Failing without several says nothing of the loss of one.
        (drill.hypothesisHeld || drill.replicaBound === ONE),
    );
  return drills.flatMap(trialsOf).flatMap(({ test, ...trial }) => {
    if (test.dependent !== service || test.dependency !== name) return [];
    if (trial.service === service)
      return isTotalLoss({ ...trial, allReplicas: true }) ? trial : [];
    // A drill of the dependency, whose revision and edges are not this service's.
    return isTotalLoss(trial)
      ? {
          ...trial,
          service,
          revision: test.revision,
          pipelineRevision: undefined,
          neighbourhood: undefined,
        }
      : [];
  });
}
