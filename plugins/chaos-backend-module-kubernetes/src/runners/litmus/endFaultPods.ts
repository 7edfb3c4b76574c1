import type { KubernetesObject } from '@kubernetes/client-node';
import { Cluster, hasStatus, resourcePath, Right } from '../../cluster';
import { ChaosEngine } from './judgeRun';

export const FAULT_POD_RIGHTS: Right[] = [
  { verb: 'list', resource: 'jobs', group: 'batch' },
  { verb: 'delete', resource: 'jobs', group: 'batch' },
  { verb: 'create', resource: 'pods/eviction' },
];

/**
 * Ends the pods of a stopped engine, which roll their fault back within their own grace period.
 * The operator stops one engine at a time, and deletes its pods only once: an injector that starts
 * a moment later would run for its whole duration.
 */
export async function endFaultPods(
  cluster: Cluster,
  { metadata }: ChaosEngine,
  signal: AbortSignal,
): Promise<void> {
  const namespace = metadata!.namespace!;
  async function running(path: string): Promise<string[]> {
    const labelSelector = `chaosUID=${metadata!.uid}`;
    const all = await cluster.list<KubernetesObject>(
      path,
      { labelSelector },
      signal,
    );
    return all
      .filter(object => !object.metadata!.deletionTimestamp)
      .map(object => object.metadata!.name!);
  }

  // First, or a Job would replace its pod and inject again.
  const jobs = resourcePath('batch/v1', namespace, 'jobs');
  for (const name of await running(jobs)) {
    const query = { propagationPolicy: 'Background' };
    await cluster.requestOptional(
      { method: 'DELETE', path: `${jobs}/${name}`, query },
      signal,
    );
  }
  const pods = resourcePath('v1', namespace, 'pods');
  for (const name of await running(pods)) {
    const body = {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { name, namespace },
    };
    await cluster
      .request(
        { method: 'POST', path: `${pods}/${name}/eviction`, body },
        signal,
      )
      .catch(error => {
        // It has gone, or a budget covers the whole namespace. The operator's delete ignores that.
        if (!hasStatus(error, 404, 409, 429)) throw error;
      });
  }
}
