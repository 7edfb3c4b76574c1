import { createHash } from 'node:crypto';
import { Deployment, Replica } from '@faultline/plugin-chaos-common';
import type {
  V1Namespace,
  V1Pod,
  V1PodDisruptionBudget,
  V1PodSpec,
  V1Service,
  V1StatefulSet,
} from '@kubernetes/client-node';
import { KubernetesWorkload } from './NamespaceReader';
import {
  budgetsOf,
  isReady,
  ownerOf,
  podsOf,
  servicesOf,
} from './workloadParts';

export interface NamespaceContents {
  namespace: V1Namespace;
  pods: V1Pod[];
  services: V1Service[];
  budgets: V1PodDisruptionBudget[];
}

const ROLLING = [
  'NewReplicaSetCreated',
  'FoundNewReplicaSet',
  'ReplicaSetUpdated',
  'ProgressDeadlineExceeded',
];

/** A pod that is merely being replaced, as after a kill, is no rollout. */
function isRollingOut(workload: KubernetesWorkload): boolean {
  const { metadata, spec, status } = workload;
  if ((status?.observedGeneration ?? 0) < (metadata!.generation ?? 0))
    return true;
  const updated = status?.updatedReplicas ?? 0;
  if (workload.kind === 'StatefulSet') {
    const { currentRevision, updateRevision } =
      (workload as V1StatefulSet).status ?? {};
    return (
      currentRevision !== updateRevision && updated < (spec!.replicas ?? 1)
    );
  }
  const progress = status?.conditions?.find(
    ({ type }) => type === 'Progressing',
  );
  return (
    (status?.replicas ?? 0) > updated ||
    ROLLING.includes(progress?.reason ?? '')
  );
}

function toReplica(pod: V1Pod): Replica {
  const { containerStatuses = [], initContainerStatuses = [] } =
    pod.status ?? {};
  return {
    name: pod.metadata!.name!,
    ready: isReady(pod),
    restarts: [...containerStatuses, ...initContainerStatuses].reduce(
      (sum, { restartCount }) => sum + restartCount,
      0,
    ),
  };
}

function hasLimits({
  containers,
  initContainers = [],
  resources,
}: V1PodSpec): boolean {
  const sidecars = initContainers.filter(
    ({ restartPolicy }) => restartPolicy === 'Always',
  );
  return ['cpu', 'memory'].every(
    resource =>
      resources?.limits?.[resource] ??
      [...containers, ...sidecars].every(
        container => container.resources?.limits?.[resource],
      ),
  );
}

function hostsOf({ metadata }: V1Service): string[] {
  const qualified = `${metadata!.name}.${metadata!.namespace}`;
  return [
    metadata!.name!,
    qualified,
    `${qualified}.svc`,
    `${qualified}.svc.cluster.local`,
  ];
}

export function toDeployment(
  service: string,
  workload: KubernetesWorkload,
  { namespace, pods, services, budgets }: NamespaceContents,
): Deployment {
  const { template, replicas = 1 } = workload.spec!;
  return {
    service,
    namespace: workload.metadata!.namespace!,
    kind: workload.kind!,
    name: workload.metadata!.name!,
    owner: ownerOf(workload, namespace),
    desiredReplicas: replicas,
    replicas: podsOf(workload, pods).map(toReplica),
    rolloutInProgress: isRollingOut(workload),
    hosts: servicesOf(workload, services).flatMap(hostsOf),
    revision: createHash('sha256')
      .update(JSON.stringify(template))
      .digest('hex')
      .slice(0, 12),
    traits: {
      probes: template.spec!.containers.some(
        ({ readinessProbe }) => readinessProbe,
      ),
      limits: hasLimits(template.spec!),
      disruptionBudget: budgetsOf(workload, budgets).length > 0,
    },
  };
}
