import {
  ExperimentFile,
  Overrides,
  REQUEST_METHODS,
  WorkloadRequest,
  WrittenFault,
  writtenStepsOf,
} from '@faultline/plugin-chaos-common';
import { ConstraintError } from '../constraints/errors';
import { listed } from '../text/wording';

const DELAY_FIELDS: Record<string, string> = {
  latency: 'latencyMs',
  sweep: 'delayMs',
};
const ROUTE = /^(?:(\S+) +)??(?:([a-z]+) +)?(\/\S*)$/i;

function refuse(message: string): never {
  throw new ConstraintError(message);
}

/** The file with what `--delay`, `--duration` and `--rate` set. Throws where one has nothing to set, or several things. */
export function applyOverrides(
  file: ExperimentFile,
  { delayMs, durationSeconds, rps, routes }: Overrides,
): ExperimentFile {
  const steps = writtenStepsOf(file);
  const types = steps.map(({ fault }) => fault.type);
  const delays = types.filter(type => DELAY_FIELDS[type]).length;
  if (delayMs && delays === 0)
    refuse(
      `--delay: ${listed(
        types,
      )} has no delay to set. Only latency and a sweep have one.`,
    );
  if (delayMs && delays > 1)
    refuse(`--delay: ${delays} steps have a delay. Set each in the file.`);
  if (durationSeconds && steps.length > 1)
    refuse('--duration: there are several steps. Set each in the file.');
  if ((rps || routes) && file.workload?.profile === 'existing')
    refuse(
      `${
        rps ? '--rate' : '--route'
      }: the profile "existing" sends no requests. Take it out of the file.`,
    );
  const changed = (fault: WrittenFault): WrittenFault => ({
    ...fault,
    ...(durationSeconds && { durationSeconds }),
    ...(delayMs &&
      DELAY_FIELDS[fault.type] && { [DELAY_FIELDS[fault.type]]: delayMs }),
  });
  return {
    ...file,
    ...(file.steps
      ? { steps: steps.map(step => ({ ...step, fault: changed(step.fault) })) }
      : { fault: changed(file.fault!) }),
    ...(rps && { workload: { ...file.workload, rps } }),
  };
}

function parseRoute(
  route: string,
): Pick<WorkloadRequest, 'path'> &
  Partial<Pick<WorkloadRequest, 'service' | 'method'>> {
  const [, service, word, path] = ROUTE.exec(route.trim()) ?? [];
  const method = REQUEST_METHODS.find(each => each === word?.toUpperCase());
  if (!path || (service && word && !method))
    refuse(
      `--route: "${route}" must be like /items, "POST /items" or "my-service GET /items".`,
    );
  return {
    service: (method ? service : word ?? service)?.toLowerCase(),
    method,
    path,
  };
}

/** What `--route` sends: a known request with all its settings and its journey, or else a new one beside them. */
export function requestsOnRoutes(
  routes: string[],
  known: WorkloadRequest[],
  target: string,
): WorkloadRequest[] {
  const chosen = routes.flatMap((route): WorkloadRequest[] => {
    const { service, method, path } = parseRoute(route);
    const near = known.filter(
      each => !each.script && (!service || each.service === service),
    );
    const same = near.filter(
      each =>
        (method ? each.method === method : true) &&
        (each.path === path || each.path.split('?')[0] === path),
    );
    // A bare path never starts a write, where a read of it is known too.
    const reads = same.filter(each => each.method === 'GET');
    const found = reads.length > 0 ? reads : same;
    if (found.length > 0)
      return known.filter(each =>
        found.some(
          one => one === each || (one.journey && one.journey === each.journey),
        ),
      );
    const receivers = [...new Set(near.map(each => each.service))];
    if (receivers.length > 1)
      refuse(
        `--route: the load goes to ${listed(receivers)}. Name one, as in "${
          receivers[0]
        } ${method ?? 'GET'} ${path}".`,
      );
    const headerSet = near[0]?.headerSet;
    return [
      {
        service: service ?? receivers[0] ?? target,
        method: method ?? 'GET',
        path,
        weight: 1,
        ...(near.every(each => each.headerSet === headerSet) &&
          headerSet && { headerSet }),
      },
    ];
  });
  return [...new Set(chosen)];
}
