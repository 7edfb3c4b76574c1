import { Check } from '@faultline/plugin-chaos-common';
import type { V1SelfSubjectAccessReview } from '@kubernetes/client-node';
import { Cluster } from './Cluster';

export interface Right {
  verb: string;
  /** With its subresource, such as `pods/eviction`. */
  resource: string;
  /** The core group by default. */
  group?: string;
}

export interface RightsRequest {
  /** The check's id. */
  id: string;
  namespace: string;
  rights: Right[];
  /** The shipped file that grants them: `rbac/role.yaml` by default. */
  roleFile?: string;
}

async function isAllowed(
  cluster: Cluster,
  namespace: string,
  right: Right,
  signal: AbortSignal,
): Promise<boolean> {
  const [resource, subresource] = right.resource.split('/');
  const resourceAttributes = {
    namespace,
    verb: right.verb,
    group: right.group ?? '',
    resource,
    subresource,
  };
  const review = await cluster.request<V1SelfSubjectAccessReview>(
    {
      method: 'POST',
      path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      body: {
        apiVersion: 'authorization.k8s.io/v1',
        kind: 'SelfSubjectAccessReview',
        spec: { resourceAttributes },
      },
    },
    signal,
  );
  return review.status?.allowed === true;
}

function listRights(rights: Right[]): string {
  return rights
    .map(
      ({ verb, resource, group }) =>
        `${verb} ${resource}${group ? `.${group}` : ''}`,
    )
    .join(', ');
}

/** Asks the cluster whether we hold these rights. A cluster that cannot answer fails the check. */
export async function checkRights(
  cluster: Cluster,
  request: RightsRequest,
  signal: AbortSignal,
): Promise<Check> {
  const { id, namespace, rights, roleFile = 'rbac/role.yaml' } = request;
  let allowed: boolean[];
  try {
    allowed = await Promise.all(
      rights.map(right => isAllowed(cluster, namespace, right, signal)),
    );
  } catch (error) {
    return {
      id,
      passed: false,
      message: `Faultline's rights in ${namespace} could not be checked. ${
        (error as Error).message
      }`,
      remedy: "Check the cluster's address and credentials.",
    };
  }
  const missing = rights.filter((_, index) => !allowed[index]);
  if (missing.length === 0)
    return {
      id,
      passed: true,
      message: `In ${namespace}, Faultline may ${listRights(rights)}.`,
    };
  return {
    id,
    passed: false,
    message: `In ${namespace}, Faultline may not ${listRights(missing)}.`,
    remedy: `Grant the role that ships with the Kubernetes module: kubectl apply -n ${namespace} -f ${roleFile}`,
  };
}
