import { KubernetesOptions, renderKubernetes } from '@faultline/example-shop';
import {
  Cluster,
  resourcePath,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { LABELS, looksLikeProduction } from '@faultline/plugin-chaos-common';
import type { V1Namespace } from '@kubernetes/client-node';

const TIMEOUT_MS = 120_000;

/** The shop's manifests label their namespace for drills, which is not ours to decide for one that exists. */
async function refuseUnsafePlace(
  cluster: Cluster,
  namespace: string,
  signal: AbortSignal,
): Promise<void> {
  const suspect = [
    ...Object.values(await cluster.names(signal)),
    namespace,
  ].find(looksLikeProduction);
  if (suspect)
    throw new Error(
      `"${suspect}" looks like production. Deploy the shop to a test cluster.`,
    );
  const existing = await cluster.requestOptional<V1Namespace>(
    { path: resourcePath('v1', namespace) },
    signal,
  );
  if (existing && existing.metadata?.labels?.[LABELS.drills] !== 'enabled')
    throw new Error(
      `The namespace ${namespace} exists and is not labelled ${LABELS.drills}=enabled. Name a new one with --namespace.`,
    );
}

/** Creates or updates the shop, and does not wait for its pods. */
export async function applyShop(
  cluster: Cluster,
  options: KubernetesOptions,
): Promise<void> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const objects = await renderKubernetes(options);
  await refuseUnsafePlace(cluster, options.namespace, signal);
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const parts =
      kind === 'Namespace' ? [] : [`${kind.toLowerCase()}s`, metadata.name];
    await cluster.request(
      {
        method: 'PATCH',
        patch: 'apply',
        path: resourcePath(apiVersion, options.namespace, ...parts),
        query: {
          fieldManager: 'faultline-shop',
          force: true,
          fieldValidation: 'Strict',
        },
        body: object,
      },
      signal,
    );
  }
}
