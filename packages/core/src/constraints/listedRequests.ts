import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { isWrite } from './isWrite';
import { Constraints } from './constraintsSchema';

/** The requests that the constraints list for drills on a service. */
export function listedRequests(
  { workloads: { requests = {}, allowWrites } }: Constraints,
  service: string,
): WorkloadRequest[] {
  return Object.hasOwn(requests, service)
    ? requests[service].filter(request => allowWrites || !isWrite(request))
    : [];
}
