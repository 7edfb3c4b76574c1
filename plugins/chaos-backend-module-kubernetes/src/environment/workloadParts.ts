import type {
  V1Namespace,
  V1Pod,
  V1PodDisruptionBudget,
  V1Service,
} from '@kubernetes/client-node';
import { selects } from './labelSelector';
import {
  KubernetesWorkload,
  ownerNamedBy,
  ROLLOUT_HASH,
} from './KubernetesWorkload';

function isControlledBy(workload: KubernetesWorkload, pod: V1Pod): boolean {
  const { ownerReferences, labels } = pod.metadata!;
  const controller = ownerReferences?.find(owner => owner.controller);
  if (['StatefulSet', 'DaemonSet'].includes(workload.kind!))
    return controller?.uid === workload.metadata!.uid;
  // Both others name their ReplicaSets like this, which spares us listing them.
  const hash = workload.kind === 'Rollout' ? ROLLOUT_HASH : 'pod-template-hash';
  return (
    controller?.kind === 'ReplicaSet' &&
    controller.name === `${workload.metadata!.name}-${labels?.[hash]}`
  );
}

/** Argo pins a Rollout's Services to one version by this further label. */
function podLabelsOf({
  spec,
  status,
}: KubernetesWorkload): Record<string, string> {
  return {
    ...spec!.template.metadata?.labels,
    ...(status?.stableRS && { [ROLLOUT_HASH]: status.stableRS }),
  };
}

/** Neither terminating nor finished. */
export function isLive({ metadata, status }: V1Pod): boolean {
  return (
    !metadata!.deletionTimestamp &&
    !['Succeeded', 'Failed'].includes(status?.phase ?? '')
  );
}

/** Its own live pods. Matching labels alone do not make a pod its own. */
export function podsOf(workload: KubernetesWorkload, pods: V1Pod[]): V1Pod[] {
  return pods.filter(
    pod =>
      isControlledBy(workload, pod) &&
      selects(workload.spec!.selector, pod.metadata!.labels) &&
      isLive(pod),
  );
}

export function isReady({ status }: V1Pod): boolean {
  return (
    status?.conditions?.find(({ type }) => type === 'Ready')?.status === 'True'
  );
}

export function servicesOf(
  workload: KubernetesWorkload,
  services: V1Service[],
): V1Service[] {
  return services.filter(
    ({ spec }) =>
      Object.keys(spec?.selector ?? {}).length > 0 &&
      selects({ matchLabels: spec!.selector }, podLabelsOf(workload)),
  );
}

export function budgetsOf(
  workload: KubernetesWorkload,
  budgets: V1PodDisruptionBudget[],
): V1PodDisruptionBudget[] {
  return budgets.filter(({ spec }) =>
    selects(spec?.selector, podLabelsOf(workload)),
  );
}

export function ownerOf(
  workload: KubernetesWorkload,
  namespace: V1Namespace,
): string | undefined {
  return ownerNamedBy(workload) || ownerNamedBy(namespace) || undefined;
}
