import { ServedRequest } from './Span';

const PROBE =
  /(^|\/)_?(health(z|-?check)?|ready|readyz|readiness|live|livez|liveness|metrics|prometheus)\/?$/;
const SECRET_PARAMETER =
  /^[^=]*(token|key|secret|pass|pwd|auth|sig|session|jwt|credential|otp|mail)|^code=/i;
const MAX_PATH_LENGTH = 2000;

function pathOf({ target }: ServedRequest): string {
  const query = target.indexOf('?');
  return query < 0 ? target : target.slice(0, query);
}

/** Probes and scrapes reach every service directly, and would make each look like an entry point. */
export function isProbe(request: ServedRequest): boolean {
  return PROBE.test(pathOf(request));
}

/** Whether it shows how to make a request that succeeds. */
export function isRepeatable(request: ServedRequest): boolean {
  return !request.failed && request.target.length <= MAX_PATH_LENGTH;
}

/** What requests for different ids have in common. */
export function templateOf(request: ServedRequest): string {
  const { template } = request;
  // A catch-all, or a router's mount point, says nothing about the request.
  if (template && /[{:<]/.test(template)) return template;
  return pathOf(request).replace(/\/(?!v\d+(\/|$))[^/\d]*\d[^/]*/g, '/{id}');
}

/** The path and query, less the parameters that look like credentials: routes are shown and stored. */
export function safeTarget(request: ServedRequest): string {
  const path = pathOf(request);
  const query = request.target
    .slice(path.length + 1)
    .split('&')
    .filter(parameter => parameter && !SECRET_PARAMETER.test(parameter))
    .join('&');
  return path.replace(/;jsessionid=[^/]*/i, '') + (query && `?${query}`);
}
