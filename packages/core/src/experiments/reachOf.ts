import {
  ANNOTATIONS,
  Edge,
  Experiment,
  ReachRole,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';

export interface ReachedService {
  service: Service;
  role: ReachRole;
  /** Whether users call it. The target can be an entry point too. */
  entryPoint: boolean;
  /** Whether it calls the target itself, and waits for the answer. */
  callsTarget: boolean;
}

function callersOf(
  start: string,
  edgesInto: Map<string, Edge[]>,
  follow: (edge: Edge) => boolean,
): Set<string> {
  const found = new Set([start]);
  for (const id of found) {
    for (const edge of edgesInto.get(id) ?? []) {
      if (follow(edge)) found.add(edge.from);
    }
  }
  return found;
}

/** The target (first), its callers all the way up to the entry points, and its direct dependencies. */
export function reachOf(
  topology: Topology,
  target: Pick<Experiment['target'], 'service'>,
): ReachedService[] {
  const edges = topology.edges.filter(edge => edge.from !== edge.to);
  const edgesInto = Map.groupBy(edges, edge => edge.to);
  const services = new Map(
    topology.services.map(service => [service.id, service]),
  );
  const callers = callersOf(target.service, edgesInto, () => true);
  const waiting = callersOf(target.service, edgesInto, edge => !edge.async);
  const waitsFor = (id: string): string[] =>
    (edgesInto.get(id) ?? [])
      .filter(edge => !edge.async)
      .map(edge => edge.from);
  const directCallers = new Set(waitsFor(target.service));
  const dependencies = edges
    .filter(edge => edge.from === target.service)
    .map(edge => edge.to);

  return [...new Set([...callers, ...dependencies])].flatMap(id => {
    const service = services.get(id);
    if (!service) return [];
    const entryPoint =
      waiting.has(id) &&
      (waitsFor(id).length === 0 ||
        service.annotations[ANNOTATIONS.entryPoint] === 'true');
    let role: ReachRole = 'dependency';
    if (callers.has(id)) role = entryPoint ? 'entry-point' : 'caller';
    if (id === target.service) role = 'target';
    return [{ service, role, entryPoint, callsTarget: directCallers.has(id) }];
  });
}
