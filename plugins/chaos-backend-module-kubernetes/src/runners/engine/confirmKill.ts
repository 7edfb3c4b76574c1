import { FaultObservation } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../cluster';
import { statusOf } from '../../environment/containers';
import { PlannedState } from './Engine';

/** How often a container has ended, counting an end that has not led to a restart yet. */
export function endsOf(pod: V1Pod, container: string | undefined): number {
  const status = statusOf(pod, container);
  return (status?.restartCount ?? 0) + Number(!status?.state?.running);
}

/** An engine's word for a kill counts only when the victims show it too. */
export async function confirmKill(
  cluster: Cluster,
  { namespace, pods, request }: PlannedState,
  claim: FaultObservation,
  signal: AbortSignal,
): Promise<FaultObservation> {
  const { type } = request.fault;
  if (
    claim.status !== 'active' ||
    !['pod-kill', 'container-kill'].includes(type)
  )
    return claim;

  const outcomes = await Promise.all(
    pods.map(async ({ name, uid, ends }) => {
      const pod = await cluster.requestOptional<V1Pod>(
        { path: resourcePath('v1', namespace, 'pods', name) },
        signal,
      );
      const isGone =
        pod?.metadata?.uid !== uid || Boolean(pod.metadata.deletionTimestamp);
      const wasHit =
        type === 'pod-kill'
          ? isGone
          : !isGone && endsOf(pod, request.container?.name) > ends;
      return { name, wasHit };
    }),
  );
  const namesOf = (hit: boolean) =>
    outcomes.filter(({ wasHit }) => wasHit === hit).map(({ name }) => name);
  const spared = namesOf(false);
  const strangers = claim.affectedReplicas.filter(
    name => !pods.some(pod => pod.name === name),
  );
  return {
    status: spared.length ? 'pending' : 'active',
    affectedReplicas: [...namesOf(true), ...strangers],
    evidence: `${claim.evidence} The cluster shows ${
      spared.length
        ? `no kill of ${spared.join(', ')}`
        : `the kill of ${namesOf(true).join(', ')}`
    }.`,
  };
}
