import { writeFile } from 'node:fs/promises';
import {
  Cluster,
  kubeconfigSource,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { waitFor } from '@faultline/test-support';
import type { V1Deployment } from '@kubernetes/client-node';
import { stringify } from 'yaml';
import { createDrillNamespace } from './access';
import { importImage } from './images';
import { labAppConfig } from './labAppConfig';
import {
  CONTEXT,
  LAB_FILES,
  LabUrls,
  SHOP_NAMESPACES,
  TOOLBOX_IMAGE,
} from './labSettings';
import {
  MONITORING_PROGRAMS,
  renderMonitoring,
  SPAN_COLLECTOR_URL,
} from './monitoring/renderMonitoring';
import { applyManifests, kubectl } from './programs';
import { applyShop } from './shop/applyShop';
import { browseShop } from './shop/browseShop';

const SLOWLY = { timeoutMs: 300_000, intervalMs: 1000 };

async function startMonitoring(): Promise<void> {
  await Promise.all(
    MONITORING_PROGRAMS.map(name =>
      importImage({ name, command: [name], programs: [name] }),
    ),
  );
  await applyManifests(renderMonitoring());
}

async function startShops(): Promise<void> {
  const cluster = await Cluster.from(
    kubeconfigSource(LAB_FILES.adminKubeconfig, CONTEXT),
  );
  for (const [variant, namespace] of Object.entries(SHOP_NAMESPACES)) {
    await createDrillNamespace(namespace);
    await applyShop(cluster, {
      variant,
      namespace,
      image: TOOLBOX_IMAGE,
      collectorUrl: SPAN_COLLECTOR_URL,
    });
  }
}

/** Throws, naming what is not ready. */
async function assertRolledOut(namespace: string): Promise<true> {
  const list = await kubectl(
    'get',
    'deployments,statefulsets',
    '-n',
    namespace,
    '-o',
    'json',
  );
  const waiting = (JSON.parse(list).items as V1Deployment[]).filter(
    ({ metadata, spec, status }) =>
      status?.observedGeneration !== metadata!.generation ||
      [status?.replicas, status?.updatedReplicas, status?.readyReplicas].some(
        count => count !== spec!.replicas,
      ),
  );
  if (waiting.length)
    throw new Error(
      `not ready: ${waiting.map(({ metadata }) => metadata!.name).join(', ')}`,
    );
  return true;
}

async function scrapesEveryPod(prometheus: string): Promise<boolean> {
  const inShops = Object.values(SHOP_NAMESPACES).join('|');
  const [pods, reply] = await Promise.all([
    Promise.all(
      Object.values(SHOP_NAMESPACES).map(namespace =>
        kubectl(
          'get',
          'pods',
          '-n',
          namespace,
          '-l',
          'app.kubernetes.io/part-of=shop',
          '-o',
          'name',
        ),
      ),
    ),
    fetch(
      `${prometheus}/api/v1/query?${new URLSearchParams({
        query: `up{namespace=~"${inShops}"} == 1`,
      })}`,
      {
        signal: AbortSignal.timeout(10_000),
      },
    ),
  ]);
  return (
    (await reply.json()).data.result.length >=
    pods.join('').trim().split('\n').length
  );
}

/** Adds the shops and their monitoring to a running lab, or brings them up to date. */
export async function completeLab(urls: LabUrls): Promise<void> {
  console.log('Starting the shops, Prometheus, Alertmanager and Jaeger ...');
  await Promise.all([startMonitoring(), startShops()]);
  for (const namespace of ['monitoring', ...Object.values(SHOP_NAMESPACES)])
    await waitFor(
      `the pods of ${namespace}`,
      () => assertRolledOut(namespace),
      SLOWLY,
    );
  await browseShop(urls);
  await waitFor(
    'Prometheus to scrape the shops',
    () => scrapesEveryPod(urls.prometheus),
    SLOWLY,
  );
  await writeFile(LAB_FILES.appConfig, stringify(labAppConfig(urls)));
}
