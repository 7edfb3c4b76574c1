import { setTimeout as sleep } from 'node:timers/promises';
import type {
  CoreV1Event,
  V1ContainerState,
  V1Job,
  V1Pod,
} from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../cluster';
import { LOAD_CONTAINER } from './loadJob';

const POLL_MS = 200;
const HOPELESS =
  /ImagePull|ImageNever|InvalidImageName|CreateContainer|StartError/;

function stateOf({ status }: V1Pod): V1ContainerState | undefined {
  return status?.containerStatuses?.find(({ name }) => name === LOAD_CONTAINER)
    ?.state;
}

function hasStarted(pod: V1Pod): boolean {
  const { running, terminated } = stateOf(pod) ?? {};
  return !!(running ?? terminated) && !HOPELESS.test(terminated?.reason ?? '');
}

/** Why the Job's controller could not create a pod, where the role lets us read that. */
async function refusalOf(
  cluster: Cluster,
  { metadata }: V1Job,
  signal: AbortSignal,
): Promise<string | undefined> {
  const events = await cluster
    .list<CoreV1Event>(
      resourcePath('v1', metadata!.namespace!, 'events'),
      {
        fieldSelector: `involvedObject.uid=${
          metadata!.uid
        },reason=FailedCreate`,
      },
      signal,
    )
    .catch(() => []);
  return events.at(-1)?.message;
}

/** The names of the Job's pods, once all have started. Throws as soon as it is clear that one will not. */
export async function waitForLoadPods(
  cluster: Cluster,
  job: V1Job,
  signal: AbortSignal,
): Promise<string[]> {
  const { metadata, spec } = job;
  const { namespace, name } = metadata!;
  const wanted = spec!.parallelism!;
  let obstacle = 'the cluster did not answer';
  try {
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const pods = await cluster.list<V1Pod>(
        resourcePath('v1', namespace!, 'pods'),
        { labelSelector: `job-name=${name}` },
        signal,
      );
      const pod = pods.find(each => !hasStarted(each));
      if (!pod && pods.length >= wanted)
        return pods.map(each => each.metadata!.name!);
      if (!pod) {
        const refusal = await refusalOf(cluster, job, signal);
        // A quota may soon have room again, as when an earlier drill's pods end.
        if (
          /forbidden|denied/.test(refusal ?? '') &&
          !refusal!.includes('exceeded quota')
        )
          throw new Error(
            `The cluster refuses the pods of the load Job ${namespace}/${name} (${refusal}). Give them what it asks for, under the environment's load.job.`,
          );
        obstacle =
          refusal ??
          `the cluster created ${pods.length} of ${wanted} pods. A quota or an admission policy may forbid more`;
        continue;
      }
      const { conditions, phase, message } = pod.status ?? {};
      const state = stateOf(pod);
      const stuck = state?.waiting ?? state?.terminated;
      obstacle = stuck
        ? [stuck.reason, stuck.message].filter(Boolean).join(': ')
        : message ??
          conditions?.find(({ status }) => status === 'False')?.message ??
          `its pod is ${phase}`;
      if (HOPELESS.test(stuck?.reason ?? ''))
        throw new Error(
          `The load Job ${namespace}/${name} cannot start (${obstacle}). Check the environment's toolboxImage, and give load.job.imagePullSecrets there if the image needs them.`,
        );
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
