import { createHash } from 'node:crypto';
import { Deployment, Replica } from '@faultline/plugin-chaos-common';
import type {
  V1Namespace,
  V1Pod,
  V1PodDisruptionBudget,
  V1PodSpec,
  V1Service,
  V2HorizontalPodAutoscaler,
} from '@kubernetes/client-node';
import { lastingContainers } from './containers';
import { definitionOf } from './definitionOf';
import { isRollingOut } from './isRollingOut';
import { KubernetesWorkload } from './KubernetesWorkload';
import { spreadOf } from './spreadOf';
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
  autoscalers: V2HorizontalPodAutoscaler[];
  /** By node, for every pod of the namespace. */
  zones: Map<string, string | undefined>;
}

/** KEDA scales through an autoscaler too, but does the step from zero itself. */
function wakesFromZero({ metadata, spec }: V2HorizontalPodAutoscaler): boolean {
  return (
    spec!.minReplicas === 0 ||
    !!metadata!.ownerReferences?.some(owner => owner.kind === 'ScaledObject')
  );
}

function toReplica(pod: V1Pod, zones: NamespaceContents['zones']): Replica {
  const node = pod.spec?.nodeName;
  const { containerStatuses = [], initContainerStatuses = [] } =
    pod.status ?? {};
  return {
    name: pod.metadata!.name!,
    ready: isReady(pod),
    restarts: [...containerStatuses, ...initContainerStatuses].reduce(
      (sum, { restartCount }) => sum + restartCount,
      0,
    ),
    node,
    zone: node && zones.get(node),
  };
}

function hasLimits(spec: V1PodSpec): boolean {
  return ['cpu', 'memory'].every(
    resource =>
      spec.resources?.limits?.[resource] ??
      lastingContainers(spec).every(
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
  { namespace, pods, services, budgets, autoscalers, zones }: NamespaceContents,
): Deployment {
  const { template, replicas: desired = 1 } = workload.spec!;
  const isDaemonSet = workload.kind === 'DaemonSet';
  const replicas = podsOf(workload, pods).map(pod => toReplica(pod, zones));
  const autoscaler = autoscalers.find(
    ({ spec }) =>
      spec!.scaleTargetRef.kind === workload.kind &&
      spec!.scaleTargetRef.name === workload.metadata!.name,
  );
  const ownServices = servicesOf(workload, services);
  return {
    service,
    namespace: workload.metadata!.namespace!,
    kind: workload.kind!,
    name: workload.metadata!.name!,
    owner: ownerOf(workload, namespace),
    desiredReplicas: isDaemonSet
      ? workload.status?.desiredNumberScheduled ?? 0
      : desired,
    replicas,
    autoscaler: autoscaler && { wakesFromZero: wakesFromZero(autoscaler) },
    rolloutInProgress: isRollingOut(workload),
    hosts: ownServices.flatMap(hostsOf),
    revision: createHash('sha256')
      .update(JSON.stringify(template))
      .digest('hex')
      .slice(0, 12),
    definition: definitionOf(workload, pods, ownServices, autoscaler),
    traits: {
      probes: template.spec!.containers.some(
        ({ readinessProbe }) => readinessProbe,
      ),
      limits: hasLimits(template.spec!),
      // A drain leaves a DaemonSet's pods alone, and they go wherever there is a node.
      ...(!isDaemonSet && {
        disruptionBudget: budgetsOf(workload, budgets).length > 0,
        ...spreadOf(
          template.spec!,
          replicas,
          [...zones].map(([node, zone]) => ({ node, zone })),
        ),
      }),
    },
  };
}
