import { FaultRequest } from '@faultline/plugin-chaos-node';
import type {
  V1EndpointSlice,
  V1Pod,
  V1Service,
} from '@kubernetes/client-node';

export interface KubernetesWorkload {
  pods: V1Pod[];
  services: V1Service[];
  slices: V1EndpointSlice[];
}

/** All that a plan is made from. */
export interface PodFacts {
  request: FaultRequest;
  target: KubernetesWorkload;
  /** Absent also for a dependency that runs outside the environment. */
  dependency?: KubernetesWorkload;
}

/** Why the runner cannot do a fault here, and what would let it. */
export class CannotInject extends Error {
  override readonly name = 'CannotInject';

  constructor(readonly reason: string, readonly remedy: string) {
    super(`${reason} ${remedy}`);
  }
}

/** The named replicas, which must all be the workload's own. */
export function victimsOf({ request, target }: PodFacts): V1Pod[] {
  if (request.replicas.length === 0)
    throw new CannotInject(
      'No pod is named.',
      'Allow at least one replica in the blast radius.',
    );
  return request.replicas.map(name => {
    const pod = target.pods.find(({ metadata }) => metadata?.name === name);
    if (!pod)
      throw new CannotInject(
        `${name} is not a pod of ${request.target.deployment.name} any more.`,
        'Start the drill again.',
      );
    return pod;
  });
}
