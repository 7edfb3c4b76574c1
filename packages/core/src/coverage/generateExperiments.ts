import {
  BASIC_FAULT_TYPES,
  FaultType,
  Place,
  requestSchema,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { allowedFaults } from '../constraints/limitsOf';
import { listedRequests } from '../constraints/listedRequests';
import { FaultOption, candidatesFor } from '../experiments/candidatesFor';
import { isScenario, SCENARIOS } from '../faults/scenarios';
import { requestsFromRoutes } from '../experiments/suggestRequests';
import { doesNotRun } from '../topology/whereItRuns';
import { cellsOf, RatedCell } from './cells';
import { Choices, faultsAmong, fillCell } from './Choices';
import { FilledCell, fillPlan } from './fillPlan';
import { planCells } from './planCells';

export interface GenerationInput {
  constraints: Constraints;
  count: number;
  seed: number;
  environment: string;
  namespace: string;
  /** Adds faults on edges, and requests that are known to cross the target. */
  topology?: Topology;
  /** Without them, every cell is at equal risk. */
  places?: Place[];
}

export interface Generation {
  items: FilledCell[];
  /** All from which the plan could choose. */
  cells: RatedCell[];
  warnings: string[];
}

/** Without a topology, only the faults that need no edge. */
function candidatesWithoutTopology(
  service: string,
  constraints: Constraints,
): FaultOption[] {
  const needsNoEdge = (type: FaultType): boolean =>
    isScenario(type)
      ? SCENARIOS[type].needs === 'agent' && constraints.faults !== undefined
      : (BASIC_FAULT_TYPES as FaultType[]).includes(type);
  return allowedFaults(constraints)
    .filter(needsNoEdge)
    .map(faultType => ({ target: { service }, faultType, reason: '' }));
}

/** The fewest replicas of which the constraints allow one: no environment is asked for the true number. */
function assumedReplicas({ blastRadius: { replicas } }: Constraints): number {
  return typeof replicas === 'object' && 'percent' in replicas
    ? Math.ceil(100 / replicas.percent)
    : 1;
}

function choicesOf(
  service: string,
  { constraints, topology, environment, namespace }: GenerationInput,
  place: Place | undefined,
  guessed: Set<string>,
): Choices {
  const known = topology?.services.find(({ id }) => id === service);
  const requestsFor = ({ target }: FaultOption): WorkloadRequest[] => {
    const listed = listedRequests(constraints, service);
    const traced = requestsFromRoutes(
      topology?.routes ?? [],
      target,
      constraints.workloads.allowWrites,
      listed,
    );
    if (traced.length > 0) return traced;
    if (listed.length > 0) return listed;
    guessed.add(service);
    return [requestSchema.parse({ service, path: '/' })];
  };
  const allowed = allowedFaults(constraints);
  const candidates = known
    ? candidatesFor(topology!, known, place)
    : candidatesWithoutTopology(service, constraints);
  return {
    service,
    constraints,
    setting: {
      environment,
      deployment: { namespace, desiredReplicas: assumedReplicas(constraints) },
      minSeconds: 0,
    },
    options: candidates
      .filter(({ faultType }) => allowed.includes(faultType))
      .map(candidate => ({
        ...candidate,
        requests: requestsFor(candidate),
        drills: 0,
      })),
  };
}

/** Drills run only on catalog entities. Without a catalog, only outside peers are known not to be. */
function targetsIn({ services }: Topology): string[] {
  const entities = services.filter(({ entityRef }) => entityRef);
  return (
    entities.length > 0
      ? entities
      : services.filter(({ type }) => type !== 'external')
  )
    .filter(service => !doesNotRun(service))
    .map(({ id }) => id);
}

/** A plan from the constraints alone, with no environment to ask. The same input gives the same plan. */
export function generateExperiments(input: GenerationInput): Generation {
  const { constraints, topology, places = [], seed } = input;
  const services = [
    ...new Set(constraints.services ?? (topology && targetsIn(topology))),
  ];
  const placeOf = new Map(places.map(place => [place.service, place]));
  const guessed = new Set<string>();
  const choices = new Map(
    services.map(id => [id, choicesOf(id, input, placeOf.get(id), guessed)]),
  );
  const unranked =
    places.length > 0
      ? { risk: 0, suggestedFault: 'pod-kill' as const }
      : undefined;
  const cells = [...choices].flatMap(([id, each]) =>
    cellsOf({
      id,
      faults: faultsAmong(each),
      profiles: constraints.workloads.profiles,
      place: placeOf.get(id) ?? unranked,
    }).filter(cell => fillCell(each, { ...cell, repeat: 0 }, seed)),
  );
  const used = new Set(cells.map(cell => cell.fault));
  const unused = Object.keys(constraints.faults ?? {}).filter(
    type => !used.has(type as FaultType),
  );
  const items = fillPlan(planCells(cells, input), choices, seed);
  const planned = new Set(items.map(({ cell }) => cell.service));
  const unsure = [...guessed].filter(service => planned.has(service));
  return {
    items,
    cells,
    warnings: [
      ...(unused.length > 0
        ? [
            `No experiment has ${unused.join(
              ', ',
            )}: each needs an edge of the topology, or has ranges that no sensible fault meets.`,
          ]
        : []),
      ...(unsure.length > 0
        ? [
            `No request is known to reach ${unsure.slice(0, 10).join(', ')}${
              unsure.length > 10 ? ' and others' : ''
            }, so GET / is sent to the service itself. List better ones under workloads.requests.`,
          ]
        : []),
    ],
  };
}
