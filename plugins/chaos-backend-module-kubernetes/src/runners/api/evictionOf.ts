import { ClusterRequest, resourcePath } from '../../cluster';
import { PodRef } from './FaultState';

export function evictionOf(
  namespace: string,
  { name, uid }: PodRef,
): ClusterRequest {
  return {
    method: 'POST',
    path: resourcePath('v1', namespace, 'pods', name, 'eviction'),
    body: {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { name, namespace },
      // With 0, the pod would be forgotten while it still ran, and a StatefulSet could run it twice.
      deleteOptions: { gracePeriodSeconds: 1, preconditions: { uid } },
    },
  };
}
