import {
  Experiment,
  requestSchema,
  Route,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { isWrite } from '../constraints/isWrite';

export const MAX_SUGGESTED = 8;
const HOUSEKEEPING =
  /(^|\/)(_?health[a-z-]*|ready[z]?|readiness|live[z]?|liveness|ping|metrics|actuator)(\/|\?|$)/i;

function crosses(
  route: Route,
  { service, dependency }: Experiment['target'],
): boolean {
  return dependency
    ? route.crosses.some(
        edge => edge.from === service && edge.to === dependency,
      )
    : route.service === service ||
        route.crosses.some(
          edge => edge.to === service || edge.from === service,
        );
}

/** Whether a route's calls get to a service although these others are not there. */
export function reachesWithout(
  route: Route,
  service: string,
  absent: Set<string>,
): boolean {
  const reached = new Set([route.service]);
  for (const id of reached) {
    if (absent.has(id)) continue;
    if (id === service) return true;
    for (const edge of route.crosses)
      if (edge.from === id) reached.add(edge.to);
  }
  return false;
}

export function toRequests(candidates: object[]): WorkloadRequest[] {
  return candidates
    .flatMap(candidate => requestSchema.safeParse(candidate).data ?? [])
    .filter(request => !HOUSEKEEPING.test(request.path));
}

function routeKey(request: Omit<Route, 'count' | 'crosses'>): string {
  // Traces show a gRPC call as the POST that carries it.
  const method = request.method.replace('GRPC', 'POST');
  return `${request.service} ${method} ${request.path.split('?')[0]}`;
}

/**
 * The most frequent traced requests that cross the target. Writes come in only where no read does.
 * A listed request stands in for the traced one of its route, whose query, body or login a trace may lack.
 * Listed journeys and scripts are what the team wants sent, so they take the place of traces.
 */
export function requestsFromRoutes(
  routes: Route[],
  target: Experiment['target'],
  allowWrites: boolean,
  listed: WorkloadRequest[] = [],
): WorkloadRequest[] {
  if (listed.some(({ journey, script }) => journey ?? script)) return listed;
  const crossing = routes
    .filter(route => crosses(route, target))
    .sort((a, b) => b.count - a.count);
  const requests = toRequests(
    crossing.map(({ service, method, path, count }) => ({
      service,
      method,
      path,
      weight: Math.max(1, Math.round((10 * count) / crossing[0].count)),
    })),
  ).map(traced => ({
    ...(listed.find(request => routeKey(request) === routeKey(traced)) ??
      traced),
    weight: traced.weight,
  }));
  const reads = requests.filter(request => !isWrite(request));
  return (reads.length === 0 && allowWrites ? requests : reads).slice(
    0,
    MAX_SUGGESTED,
  );
}

/** The traced writes that cross a service, which a mix of reads leaves out. */
export function tracedWrites(
  routes: Route[],
  service: string,
): WorkloadRequest[] {
  return requestsFromRoutes(routes.filter(isWrite), { service }, true);
}

/** The share of a request mix that traces have shown to cross the target. */
export function crossingShare(
  routes: Route[],
  { target, workload }: Experiment,
): number {
  const known = new Set(
    routes.filter(route => crosses(route, target)).map(routeKey),
  );
  const weigh = (requests: WorkloadRequest[]): number =>
    requests.reduce((sum, request) => sum + request.weight, 0);
  const crossing = workload.requests.filter(
    request =>
      known.has(routeKey(request)) ||
      (!target.dependency && request.service === target.service),
  );
  return crossing.length === 0 ? 0 : weigh(crossing) / weigh(workload.requests);
}
