import { LABELS } from '@faultline/plugin-chaos-common';
import type {
  KubernetesObject,
  V1Namespace,
  V1Pod,
  V1PodDisruptionBudget,
  V1Service,
} from '@kubernetes/client-node';
import { selects } from './labelSelector';
import { KubernetesWorkload } from './NamespaceReader';

function isControlledBy(workload: KubernetesWorkload, pod: V1Pod): boolean {
  const { ownerReferences, labels } = pod.metadata!;
  const controller = ownerReferences?.find(owner => owner.controller);
  if (workload.kind === 'StatefulSet')
    return controller?.uid === workload.metadata!.uid;
  // A Deployment names its ReplicaSets like this, which spares us listing them.
  return (
    controller?.kind === 'ReplicaSet' &&
    controller.name ===
      `${workload.metadata!.name}-${labels?.['pod-template-hash']}`
  );
}

/** Its own pods that are neither terminating nor finished. Matching labels alone do not make a pod its own. */
export function podsOf(workload: KubernetesWorkload, pods: V1Pod[]): V1Pod[] {
  return pods.filter(
    pod =>
      isControlledBy(workload, pod) &&
      selects(workload.spec!.selector, pod.metadata!.labels) &&
      !pod.metadata!.deletionTimestamp &&
      !['Succeeded', 'Failed'].includes(pod.status?.phase ?? ''),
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
      selects(
        { matchLabels: spec!.selector },
        workload.spec!.template.metadata?.labels,
      ),
  );
}

export function budgetsOf(
  workload: KubernetesWorkload,
  budgets: V1PodDisruptionBudget[],
): V1PodDisruptionBudget[] {
  return budgets.filter(({ spec }) =>
    selects(spec?.selector, workload.spec!.template.metadata?.labels),
  );
}

export function ownerOf(
  workload: KubernetesWorkload,
  namespace: V1Namespace,
): string | undefined {
  const named = ({ metadata }: KubernetesObject) =>
    metadata?.annotations?.[LABELS.owner]?.trim() ||
    metadata?.labels?.[LABELS.owner];
  return named(workload) || named(namespace) || undefined;
}
