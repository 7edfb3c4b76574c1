import { KubernetesWorkload } from './KubernetesWorkload';

const ROLLING = [
  'NewReplicaSetCreated',
  'FoundNewReplicaSet',
  'ReplicaSetUpdated',
  'ProgressDeadlineExceeded',
];

/**
 * Whether its controller is replacing pods with another version. A pod that is merely being replaced,
 * as after a kill, is no rollout. Nor are two versions that stay until someone acts.
 */
export function isRollingOut(workload: KubernetesWorkload): boolean {
  const { kind, metadata, spec, status = {}, isMigrating } = workload;
  // A Rollout writes this number as text.
  if (Number(status.observedGeneration ?? 0) < (metadata!.generation ?? 0))
    return true;
  const { replicas = 1, updateStrategy } = spec!;
  if (updateStrategy?.type === 'OnDelete') return false;
  const updated = status.updatedReplicas ?? 0;
  const hasOldPods = (status.replicas ?? 0) > updated;
  switch (kind) {
    case 'StatefulSet':
      return (
        status.currentRevision !== status.updateRevision &&
        updated < replicas - (updateStrategy?.rollingUpdate?.partition ?? 0)
      );
    case 'DaemonSet':
      return (
        (status.updatedNumberScheduled ?? 0) <
        (status.currentNumberScheduled ?? 0)
      );
    case 'Rollout':
      if (isMigrating) return true;
      // An aborted one goes back to its stable pods, and stays there.
      if (status.abort) return updated > 0;
      return hasOldPods || status.currentPodHash !== status.stableRS;
    default:
      return (
        hasOldPods ||
        ROLLING.includes(
          status.conditions?.find(({ type }) => type === 'Progressing')
            ?.reason ?? '',
        )
      );
  }
}
