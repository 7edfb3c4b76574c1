import { InputError } from '@backstage/errors';
import { edgesToSweep, isWrite, neighbourhoods } from '@faultline/core';
import {
  Edge,
  Experiment,
  hasSeveralSteps,
  Route,
  stepsOf,
  targetsOf,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { uniqBy } from 'lodash';
import { DrillSpec } from '../preflight/DrillSpec';

type Call = Pick<Route, 'service' | 'method' | 'path'>;

/** Tells the calls of one route, whatever their queries. */
export function isRouteOf(request: Call): (other: Call) => boolean {
  return ({ service, method, path }) =>
    service === request.service &&
    method === request.method &&
    path.split('?')[0] === request.path.split('?')[0];
}

function namesOf(requests: WorkloadRequest[]): string[] {
  const isOneReceiver = new Set(requests.map(each => each.service)).size === 1;
  const names = requests.map(({ service, method, path }) =>
    [!isOneReceiver && service, method, path].filter(Boolean).join(' '),
  );
  return names.map((name, index) =>
    names.indexOf(name) === index ? name : `${name} (${index + 1})`,
  );
}

function problemOf(
  experiment: Experiment,
  names: string[],
): string | undefined {
  const { fault, target, workload } = experiment;
  if (hasSeveralSteps(experiment))
    return 'steps: a sweep cannot be one of several.';
  if (target.dependency)
    return 'target.dependency: a sweep covers every edge. Leave it out.';
  if (workload.profile === 'existing')
    return 'workload: a sweep marks its own requests, so it needs some.';
  if (workload.requests.some(request => request.script))
    return "workload: a sweep cannot mark a script's requests. List them instead.";
  const route = fault.type === 'sweep' && fault.replay?.route;
  return route && !names.includes(route)
    ? `replay.route: "${route}" is not one of: ${names.join(', ')}.`
    : undefined;
}

/** A sweep's part of its spec. Throws, naming the field, if it is not a sweep that can run. */
export function fitSweep(
  experiment: Experiment,
  topology: Topology,
): DrillSpec['sweep'] {
  if (stepsOf(experiment).every(step => step.fault.type !== 'sweep'))
    return undefined;
  const { requests } = experiment.workload;
  const names = namesOf(requests);
  const problem = problemOf(experiment, names);
  if (problem) throw new InputError(problem);
  const types = new Map(topology.services.map(({ id, type }) => [id, type]));
  const obstacleOf = ({ to, async }: Edge): string | undefined => {
    if (async || types.get(to) === 'queue')
      return `No marked call reached ${to}: a queue stands between, and its protocol carries no mark.`;
    return types.get(to) === 'database'
      ? `No marked call reached ${to}, which is a database: its protocol carries no mark, or a cache hides the call.`
      : undefined;
  };
  const edges = edgesToSweep(
    topology,
    experiment.target.service,
    requests.map(({ service }) => service),
  ).map(edge => ({ from: edge.from, to: edge.to, obstacle: obstacleOf(edge) }));
  const around = neighbourhoods(topology.edges);
  return {
    edges: uniqBy(edges, ({ from, to }) => JSON.stringify([from, to])),
    routes: requests.map(({ service, method, path, body, form }, index) => ({
      name: names[index],
      service,
      // A trace does not tell a write's body.
      isGuess: isWrite({ method, path }) && !body && !form,
      crosses: (
        topology.routes.find(isRouteOf({ service, method, path }))?.crosses ??
        []
      ).map(({ from, to }) => ({ from, to })),
    })),
    neighbourhoods: Object.fromEntries(
      targetsOf(experiment).map(id => [id, around(id)]),
    ),
  };
}
