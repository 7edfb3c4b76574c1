import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { isWrite } from './isWrite';
import { Constraints } from './constraintsSchema';

/** The requests that the constraints list for drills on a service. A journey with a forbidden write is left out whole. */
export function listedRequests(
  { workloads: { requests = {}, allowWrites } }: Constraints,
  service: string,
): WorkloadRequest[] {
  const listed = Object.hasOwn(requests, service) ? requests[service] : [];
  const writes = allowWrites ? [] : listed.filter(isWrite);
  return listed.filter(
    request =>
      !writes.some(
        write =>
          write === request ||
          (write.journey && write.journey === request.journey),
      ),
  );
}
