import { InputError, NotAllowedError } from '@backstage/errors';
import {
  calleeOf,
  callersOf,
  consumerOf,
  crossingShare,
  neighbourhoods,
  reachOfSteps,
  stepsProblem,
  targetProblem,
} from '@faultline/core';
import {
  Experiment,
  experimentOfStep,
  Service,
  stepsOf,
  targetsOf,
  Topology,
} from '@faultline/plugin-chaos-common';
import { DrillSpec } from '../preflight/DrillSpec';
import { fitSweep } from './fitSweep';
import { reachProblem } from './reachProblem';

/** `targets` are the services on which it may put a fault: the caller has authority for those alone. */
export function fitToTopology(
  experiment: Experiment,
  targets: Service[],
  topology: Topology,
): DrillSpec {
  const current = new Map(targets.map(service => [service.id, service]));
  const stranger = targetsOf(experiment).find(id => !current.has(id));
  if (stranger)
    throw new NotAllowedError(
      `The owner of ${stranger} has not agreed to this drill.`,
    );
  const steps = stepsOf(experiment).map(step => ({
    ...step,
    consumer: consumerOf(topology, step.target, experiment.workload.requests),
  }));
  const { service } = experiment.target;
  const sweep = fitSweep(experiment, topology);
  const aims = sweep
    ? targetsOf(experiment).map(id => ({ target: { service: id } }))
    : steps;
  const reach = reachOfSteps(topology, aims).map(member => ({
    ...member,
    service: current.get(member.service.id) ?? member.service,
  }));
  const tooWide = reachProblem(service, reach);
  if (tooWide) throw new InputError(`target.service: ${tooWide}`);
  const inReach = new Set(reach.map(member => member.service.id));
  const clash = stepsProblem(steps);
  if (clash) throw new InputError(clash);
  return {
    experiment,
    steps: steps.map((step, index) => {
      const alone = experimentOfStep(experiment, step);
      const dependencies = topology.edges
        .filter(edge => edge.from === step.target.service)
        .map(edge => edge.to);
      const problem = targetProblem(alone, reach, dependencies);
      const isOfStep = steps.length > 1 && problem?.startsWith('target');
      if (problem)
        throw new InputError(
          isOfStep ? `Step ${index + 1}: ${problem}` : problem,
        );
      return {
        ...step,
        crossingShare: crossingShare(topology.routes, alone),
        callee: calleeOf(topology, step.target),
        callers: callersOf(topology, alone),
      };
    }),
    reach,
    sweep,
    edges: topology.edges
      .filter(({ from, to }) => inReach.has(from) && inReach.has(to))
      .map(({ from, to }) => ({ from, to })),
    neighbourhood: neighbourhoods(topology.edges)(service),
  };
}
