import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Job, V1Pod } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../cluster';
import { LOAD_CONTAINER } from './loadJob';

const POLL_MS = 200;
const HOPELESS =
  /ImagePull|ImageNever|InvalidImageName|CreateContainer|StartError/;

/** The name of the Job's pod, once its container has started. Throws as soon as it is clear that it will not. */
export async function waitForLoadPod(
  cluster: Cluster,
  { metadata }: V1Job,
  signal: AbortSignal,
): Promise<string> {
  const { namespace, name } = metadata!;
  let obstacle =
    'the cluster created no pod. A quota or an admission policy may forbid it';
  try {
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const [pod] = await cluster.list<V1Pod>(
        resourcePath('v1', namespace!, 'pods'),
        { labelSelector: `job-name=${name}` },
        signal,
      );
      if (!pod) continue;
      const { containerStatuses, conditions, phase, message } =
        pod.status ?? {};
      const state = containerStatuses?.find(
        status => status.name === LOAD_CONTAINER,
      )?.state;
      const stuck = state?.waiting ?? state?.terminated;
      obstacle = stuck
        ? [stuck.reason, stuck.message].filter(Boolean).join(': ')
        : message ??
          conditions?.find(({ status }) => status === 'False')?.message ??
          `its pod is ${phase}`;
      if (HOPELESS.test(stuck?.reason ?? ''))
        throw new Error(
          `The load Job ${namespace}/${name} cannot start (${obstacle}). Check the environment's toolboxImage, and that the namespace may pull it.`,
        );
      if (state?.running || state?.terminated) return pod.metadata!.name!;
      if (phase === 'Failed')
        throw new Error(
          `The load Job ${namespace}/${name} failed: ${obstacle}`,
        );
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Error(
      `The load Job ${namespace}/${name} did not start in time (${obstacle}). See: kubectl get events -n ${namespace}`,
    );
  }
}
