import { drillIdIn, Leftover } from '@faultline/plugin-chaos-node';
import type { KubernetesObject } from '@kubernetes/client-node';
import { hasStatus } from '../../cluster';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { Engine } from './Engine';
import { EngineObjects } from './EngineObjects';

/** An engine's objects that are named after a drill. Ended faults count too, since their objects stay. */
export async function findLeftovers(
  { cluster, namespaces }: KubernetesEnvironment,
  engine: Engine,
  servedPlurals: string[],
  signal: AbortSignal,
): Promise<Leftover[]> {
  const objects = new EngineObjects(cluster, engine.apiVersion);
  const leftovers = new Map<string, Leftover>();

  async function search(namespace: string, plural: string): Promise<void> {
    const found = await objects
      .list<KubernetesObject>({ namespace, plural }, signal)
      .catch(error => {
        // A namespace that has not granted this engine's role uses another runner.
        if (hasStatus(error, 403)) return [];
        throw error;
      });
    for (const name of found.map(({ metadata }) => metadata!.name!)) {
      const drillId = drillIdIn(name);
      if (!drillId) continue;
      const owner = engine.ownerOf({ namespace, plural, name }, drillId);
      leftovers.set(JSON.stringify(owner), {
        drillId,
        state: { ...owner, pods: [] },
      });
    }
  }

  const plurals = engine.plurals.filter(plural =>
    servedPlurals.includes(plural),
  );
  await Promise.all(
    namespaces.flatMap(namespace =>
      plurals.map(plural => search(namespace, plural)),
    ),
  );
  return [...leftovers.values()];
}
