import { Experiment, Topology } from '@faultline/plugin-chaos-common';
import { crossingShare } from '../experiments/suggestRequests';

/** A service that calls the target of a drill, and waits for the answer. */
export interface TargetCaller {
  service: string;
  /** The share of the drill's load that traces have shown to cross its edge to the target. */
  crossingShare: number;
  /** The other callers through which the fault can reach it too. */
  through: string[];
}

export function callersOf(
  { edges, routes }: Topology,
  experiment: Experiment,
): TargetCaller[] {
  const target = experiment.target.service;
  const waitsFor = Map.groupBy(
    edges.filter(edge => !edge.async && edge.from !== target),
    edge => edge.from,
  );
  const callers = [...waitsFor]
    .filter(([, own]) => own.some(edge => edge.to === target))
    .map(([id]) => id);
  return callers.map(service => {
    const downstream = new Set([service]);
    for (const id of downstream)
      waitsFor.get(id)?.forEach(edge => downstream.add(edge.to));
    return {
      service,
      crossingShare: crossingShare(routes, {
        ...experiment,
        target: { service, dependency: target },
      }),
      through: callers.filter(
        other => other !== service && downstream.has(other),
      ),
    };
  });
}
