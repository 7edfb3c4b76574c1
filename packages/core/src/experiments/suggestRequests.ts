import {
  Experiment,
  requestSchema,
  Route,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';

const MAX_SUGGESTED = 8;
const HOUSEKEEPING =
  /(^|\/)(_?health[a-z-]*|ready[z]?|readiness|live[z]?|liveness|ping|metrics|actuator)(\/|\?|$)/i;

export function isWrite({ method }: { method: string }): boolean {
  return method !== 'GET' && method !== 'HEAD';
}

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

function toRequests(candidates: object[]): WorkloadRequest[] {
  return candidates
    .flatMap(candidate => requestSchema.safeParse(candidate).data ?? [])
    .filter(request => !HOUSEKEEPING.test(request.path));
}

/** The most frequent traced requests that cross the target. Writes come in only where no read does. */
export function requestsFromRoutes(
  routes: Route[],
  target: Experiment['target'],
  allowWrites: boolean,
): WorkloadRequest[] {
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
  );
  const reads = requests.filter(request => !isWrite(request));
  return (reads.length === 0 && allowWrites ? requests : reads).slice(
    0,
    MAX_SUGGESTED,
  );
}

/** The share of a request mix that traces have shown to cross the target. */
export function crossingShare(
  routes: Route[],
  { target, workload }: Experiment,
): number {
  const key = (request: Omit<Route, 'count' | 'crosses'>): string =>
    `${request.service} ${request.method} ${request.path}`;
  const known = new Set(
    routes.filter(route => crosses(route, target)).map(key),
  );
  const weigh = (requests: WorkloadRequest[]): number =>
    requests.reduce((sum, request) => sum + request.weight, 0);
  const crossing = workload.requests.filter(
    request =>
      known.has(key(request)) ||
      (!target.dependency && request.service === target.service),
  );
  return crossing.length === 0 ? 0 : weigh(crossing) / weigh(workload.requests);
}

interface Parameter {
  name?: string;
  in?: string;
  required?: boolean;
  example?: unknown;
  schema?: { example?: unknown; default?: unknown; enum?: unknown[] };
}
type PathItem = {
  parameters?: Parameter[];
  get?: { parameters?: Parameter[] };
};

/** The path with examples for its required parameters, or undefined if one has none. */
function fillIn(template: string, parameters: Parameter[]): string | undefined {
  let path = template;
  const query = new URLSearchParams();
  for (const { name = '', in: place, example, schema } of parameters.filter(
    parameter => parameter.required,
  )) {
    const value =
      example ?? schema?.example ?? schema?.default ?? schema?.enum?.[0];
    if (value === undefined || (place !== 'path' && place !== 'query'))
      return undefined;
    if (place === 'query') query.set(name, String(value));
    else path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
  }
  if (path.includes('{')) return undefined;
  return query.size > 0 ? `${path}?${query}` : path;
}

/** The GET operations of a parsed OpenAPI document that can be called as documented. Throws if it cannot be read. */
export function requestsFromOpenApi(
  service: string,
  definition: unknown,
): WorkloadRequest[] {
  const document = definition as {
    paths?: Record<string, PathItem | null>;
    basePath?: string;
    servers?: { url?: string }[];
  };
  const base =
    URL.parse(
      document.servers?.[0]?.url ?? document.basePath ?? '/',
      'http://service',
    )?.pathname ?? '/';
  return toRequests(
    Object.entries(document.paths ?? {}).map(([template, item]) => ({
      service,
      path:
        item?.get &&
        fillIn(base.replace(/\/$/, '') + template, [
          ...(item.parameters ?? []),
          ...(item.get.parameters ?? []),
        ]),
    })),
  ).slice(0, MAX_SUGGESTED);
}
