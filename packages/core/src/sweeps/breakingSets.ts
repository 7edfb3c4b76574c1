import { SweepEdge } from '@faultline/plugin-chaos-common';
import { Case, RouteStudy } from './RouteStudy';
import { edgeOf, faultsMet, isOn, Trial } from './Trial';

export interface BreakingSet {
  edges: SweepEdge[];
  trial: Trial;
}

/** The smallest sets of edges whose failure broke the route, among these cases. */
export function breakingSets(study: RouteStudy, cases: Case[]): BreakingSet[] {
  const { maxSetSize, replay } = study.settings;
  const smallest: BreakingSet[] = [];
  const broken = cases
    .filter(each => study.broke(each))
    .map(each => study.verdictOf(each)!)
    .filter(trial => faultsMet(trial).length === trial.faults.length)
    .filter(({ faults }) => replay || faults.length <= maxSetSize)
    .sort((a, b) => a.faults.length - b.faults.length);
  for (const trial of broken) {
    const edges = trial.faults.map(edgeOf);
    if (!smallest.some(set => set.edges.every(edge => edges.some(isOn(edge)))))
      smallest.push({ edges, trial });
  }
  return smallest;
}
