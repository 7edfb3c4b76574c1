import { EngineManifest, LITMUS_API_VERSION } from '@faultline/core';
import { Check } from '@faultline/plugin-chaos-common';
import { checkThat } from '@faultline/plugin-chaos-node';
import type { V1Namespace } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../cluster';

const POD_SECURITY = 'pod-security.kubernetes.io/enforce';

/** What a ChaosEngine needs beside it. Without these it is accepted, and then waits or fails unseen. */
export function checkLitmusSetUp(
  cluster: Cluster,
  { metadata, spec }: EngineManifest,
  signal: AbortSignal,
): Promise<Check[]> {
  const { namespace } = metadata;
  const [{ name: fault }] = spec.experiments as { name: string }[];
  const account = spec.chaosServiceAccount as string;

  async function mustExist(what: string, path: string): Promise<string> {
    if (await cluster.requestOptional({ path }, signal))
      return `${namespace} has the ${what}.`;
    throw new Error(`${namespace} has no ${what}.`);
  }

  async function mustAllowPrivilege(): Promise<string> {
    if (fault === 'pod-delete') return 'pod-delete starts no privileged pod.';
    const found = await cluster.request<V1Namespace>(
      { path: resourcePath('v1', namespace) },
      signal,
    );
    const level = found.metadata?.labels?.[POD_SECURITY] ?? 'privileged';
    if (level === 'privileged')
      return `The labels of ${namespace} allow the privileged pods of ${fault}.`;
    throw new Error(
      `${namespace} enforces the ${level} Pod Security level, and ${fault} starts privileged pods.`,
    );
  }

  return Promise.all([
    checkThat(
      {
        id: 'litmus-fault-installed',
        remedy: `Install the fault ${fault} from Litmus's chaos-charts in ${namespace}.`,
      },
      () =>
        mustExist(
          `ChaosExperiment ${fault}`,
          resourcePath(
            LITMUS_API_VERSION,
            namespace,
            'chaosexperiments',
            fault,
          ),
        ),
    ),
    checkThat(
      {
        id: 'litmus-service-account',
        remedy:
          'Create it with the permissions that the ChaosExperiment lists, or name another in runners.litmus.serviceAccount.',
      },
      () =>
        mustExist(
          `service account ${account}`,
          resourcePath('v1', namespace, 'serviceaccounts', account),
        ),
    ),
    checkThat(
      {
        id: 'litmus-pod-security',
        remedy: `Use pod-kill, or allow them: kubectl label namespace ${namespace} --overwrite ${POD_SECURITY}=privileged`,
      },
      mustAllowPrivilege,
    ),
  ]);
}
