import {
  DrillEvidence,
  Edge,
  EdgeStrength,
} from '@faultline/plugin-chaos-common';
import { groupSteps, Steps } from '../steps';
import { EdgeTable } from './EdgeTable';
import { freshness, standingFailures } from './evidence';

/** Surviving a milder fault, such as latency, does not show that the dependency can be lost. */
const TOTAL_LOSSES = ['partition', 'connection-timeout', 'pod-failure'];
const OUTAGES = ['pod-kill', 'pod-failure', 'container-kill'];

function strengthOf(drills: DrillEvidence[], now: Date): EdgeStrength {
  if (standingFailures(drills).length > 0) return 'hard';
  const survivedLoss = drills.some(
    drill =>
      drill.hypothesisHeld &&
      drill.allReplicas &&
      TOTAL_LOSSES.includes(drill.faultType) &&
      freshness(drill, now) > 0,
  );
  return survivedLoss ? 'soft' : 'untested';
}

/** Sets each edge's strength. An outage of a service with a single dependent tests that edge too. */
export function* applyStrengths(
  edges: Edge[],
  evidence: DrillEvidence[],
  now: Date,
): Steps<void> {
  const incoming = yield* groupSteps(edges, edge => edge.to);
  const drillsOn = new EdgeTable<DrillEvidence[]>();
  for (const drill of evidence) {
    const dependents = incoming.get(drill.service) ?? [];
    if (drill.dependency !== undefined) {
      drillsOn.ensure(drill.service, drill.dependency, () => []).push(drill);
    } else if (dependents.length === 1 && OUTAGES.includes(drill.faultType)) {
      drillsOn.ensure(dependents[0].from, drill.service, () => []).push(drill);
    }
    yield;
  }
  for (const edge of edges) {
    const drills = drillsOn.get(edge.from, edge.to);
    if (drills) edge.strength = strengthOf(drills, now);
    yield;
  }
}
