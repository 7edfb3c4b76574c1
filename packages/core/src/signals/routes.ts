const CHECKS =
  '_?health[cz]?|health[-_]?[cC]heck|healthy|_?readyz?|readiness|livez?|liveness|startupz?|ping|_?metrics|prometheus';

/**
 * The routes of health checks and scrapes, as a pattern that JavaScript and RE2 read alike. It is
 * narrow, since what it matches is judged by nobody: `/users/{id}/metrics` is traffic.
 */
export const HOUSEKEEPING_PATTERN = [
  `((GET|HEAD) )?(/(api|v[0-9]+|-|q|_|internal|management|status|healthz?))*/(${CHECKS})/?`,
  '([A-Z]+ )?/actuator(/.*)?',
  '/?grpc[.](health|reflection)[.].*',
  'prometheus-django-metrics',
].join('|');

const HOUSEKEEPING = new RegExp(`^(?:${HOUSEKEEPING_PATTERN})$`);

/** `POST /v1/metrics` is traffic, although a GET of that path would be a scrape. */
export function isHousekeeping(route: string, method = ''): boolean {
  const isWrite = /^(POST|PUT|PATCH|DELETE)$/i.test(method);
  return HOUSEKEEPING.test(route) && (!isWrite || route.includes('grpc.'));
}

const ID =
  /\/(\d+|[\da-f]{16,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\/|$)/gi;

/** One name for the paths that differ only in their ids or their query. */
export function routeName(method: string | undefined, path: string): string {
  const route = path.split('?')[0].replace(ID, '/{id}').slice(0, 200);
  return [method?.toUpperCase(), route].filter(Boolean).join(' ');
}

/** False for a name that is empty or only a method, as from a source without routes. */
export function namesRoute(route: string): boolean {
  return !/^(HTTP )?[A-Z]*$/.test(route);
}
