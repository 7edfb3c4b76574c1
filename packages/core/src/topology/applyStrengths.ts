import { DrillEvidence, Edge } from '@faultline/plugin-chaos-common';
import { EdgeTable } from './EdgeTable';
import { EdgeTrial, strengthOf, trialsOf } from './edgeTrials';

/** Sets each edge's strength by what drills showed at its dependent. */
export function applyStrengths(
  edges: Edge[],
  evidence: DrillEvidence[],
  now: Date,
): void {
  const trialsOn = new EdgeTable<EdgeTrial[]>();
  for (const drill of evidence) {
    for (const trial of trialsOf(drill)) {
      const { dependent, dependency } = trial.test;
      trialsOn.ensure(dependent, dependency, () => []).push(trial);
    }
  }
  for (const edge of edges) {
    const trials = trialsOn.get(edge.from, edge.to);
    if (trials) edge.strength = strengthOf(trials, now).strength;
  }
}
