import { parseYaml } from '@faultline/connectors';
import { documentedRequests } from '@faultline/core';
import { WorkloadRequest } from '@faultline/plugin-chaos-common';

/** The requests that an API entity's definition documents, by subject. */
export function readOpenApi(
  service: string,
  ref: string,
  definition: string,
): WorkloadRequest[][] {
  return documentedRequests(service, parseYaml(ref, definition)[0]);
}
