import { LABELS } from '@faultline/plugin-chaos-common';
import type {
  KubernetesObject,
  V1DaemonSetStatus,
  V1DeploymentStatus,
  V1LabelSelector,
  V1PodTemplateSpec,
  V1StatefulSetStatus,
  V1StatefulSetUpdateStrategy,
} from '@kubernetes/client-node';

export const ROLLOUT_HASH = 'rollouts-pod-template-hash';

interface RolloutStatus {
  abort?: boolean;
  /** Both are values of the label `ROLLOUT_HASH`. */
  currentPodHash?: string;
  stableRS?: string;
}

/** What we read of a Deployment, a StatefulSet, a DaemonSet or an Argo Rollout. */
export interface KubernetesWorkload extends KubernetesObject {
  spec?: {
    replicas?: number;
    selector: V1LabelSelector;
    template: V1PodTemplateSpec;
    strategy?: { type?: string };
    updateStrategy?: V1StatefulSetUpdateStrategy;
    /** A Rollout's: the Deployment that holds its template. */
    workloadRef?: { kind: string; name: string };
  };
  status?: Partial<
    V1DeploymentStatus & V1StatefulSetStatus & V1DaemonSetStatus & RolloutStatus
  >;
  /** That Deployment still runs pods of its own. */
  isMigrating?: boolean;
}

export function ownerNamedBy({
  metadata,
}: KubernetesObject): string | undefined {
  return (
    metadata?.annotations?.[LABELS.owner]?.trim() ||
    metadata?.labels?.[LABELS.owner]
  );
}

/** A Rollout with a `workloadRef` takes the place, the labels, the owner and the template of that Deployment. */
export function resolveReferences(
  all: KubernetesWorkload[],
): KubernetesWorkload[] {
  const replaced = new Set<KubernetesWorkload>();
  const resolved = all.map(workload => {
    const { workloadRef, selector } = workload.spec!;
    const source =
      workloadRef &&
      all.find(
        ({ kind, metadata }) =>
          kind === workloadRef.kind && metadata!.name === workloadRef.name,
      );
    if (!source) return workload;
    replaced.add(source);
    return {
      ...workload,
      metadata: {
        ...workload.metadata,
        labels: { ...source.metadata!.labels, ...workload.metadata!.labels },
        annotations: {
          [LABELS.owner]: ownerNamedBy(workload) || ownerNamedBy(source) || '',
        },
      },
      spec: {
        ...workload.spec,
        selector: selector ?? source.spec!.selector,
        template: source.spec!.template,
      },
      isMigrating: Boolean(source.status?.replicas),
    };
  });
  return resolved.filter(
    workload => !replaced.has(workload) && workload.spec!.template?.spec,
  );
}
