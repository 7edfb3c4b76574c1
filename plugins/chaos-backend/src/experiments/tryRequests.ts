import { Clock, within } from '@faultline/connectors';
import { Service, WorkloadRequest } from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { ownerCheck } from '../preflight/targetChecks';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';

const LOOKUP_TIMEOUT_MS = 8000;
const REQUEST_TIMEOUT_MS = 2000;
const ALL_TIMEOUT_MS = 6000;
const AT_ONCE = 4;

export interface Trial {
  requests: WorkloadRequest[];
  /** Whether the service gave a clear answer to each. */
  whole: boolean;
  whyNone?: string;
}

/** A service that is down, overloaded or being drilled may answer otherwise later. */
function isUnclear(status?: number): boolean {
  return status === undefined || status === 429 || status >= 500;
}

/**
 * Sends each GET once, and keeps those that work: a definition does not say which need a login, or
 * are switched off. A service that could not be drilled is sent nothing.
 */
export async function tryRequests(
  requests: WorkloadRequest[],
  {
    service,
    configured,
  }: { service: Service; configured: ConfiguredEnvironment },
  clock: Clock,
): Promise<Trial> {
  const { environment } = configured;
  if (requests.length === 0)
    return {
      requests,
      whole: true,
      whyNone:
        'it has no GET operation with an example for each required parameter.',
    };
  const deployment = await within(clock, LOOKUP_TIMEOUT_MS, async signal => {
    const found = await environment.find(service, signal);
    if (!found) return undefined;
    const checks = [
      ownerCheck(configured, { service, deployment: found }),
      ...(await environment.check(found, signal)),
    ];
    return checks.every(check => check.passed) ? found : undefined;
  }).catch(() => undefined);
  // Pre-flight names what is wrong.
  if (!deployment) return { requests, whole: false };

  const limit = pLimit(AT_ONCE);
  const deadline = clock.now() + ALL_TIMEOUT_MS;
  const statusOf = async (path: string): Promise<number | undefined> => {
    if (clock.now() >= deadline) return undefined;
    const reply = await within(clock, REQUEST_TIMEOUT_MS, signal =>
      environment.get({ deployment, path }, signal),
    ).catch(() => undefined);
    return reply?.status;
  };
  const statuses = await Promise.all(
    requests.map(({ path }) => limit(() => statusOf(path))),
  );
  const having = (test: (status?: number) => boolean): WorkloadRequest[] =>
    requests.filter((_, index) => test(statuses[index]));
  // A redirect is most often to a login page, and does none of the service's work.
  const working = having((status = Infinity) => status < 300);
  const unclear = having(isUnclear);
  return {
    requests: working.length > 0 ? working : unclear,
    whole: unclear.length === 0,
    whyNone: `${service.id} accepted none of its GET operations. It answered ${statuses[0]} to ${requests[0].path}.`,
  };
}
