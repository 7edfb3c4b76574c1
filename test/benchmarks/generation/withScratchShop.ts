import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Constraints } from '@faultline/core';
import { SCRAPE_SECONDS } from '../../lab/labSettings';
import { applyShop } from '../../lab/shop/applyShop';
import {
  adminCluster,
  createScratchNamespace,
  deleteScratchNamespace,
  kubectl,
  labEnvironmentConfig,
  labUrls,
  TOOLBOX_IMAGE,
} from '../../support/lab';
import { Portal } from '../../support/portal';

/** What the matrix's requests pass through, beside its own services. */
const SUPPORTING = [
  'frontend',
  'ads',
  'recommendation',
  'currency',
  'cart-store',
  'payment',
  'shipping',
];

/** A copy of the hardened shop in a namespace of its own, and a portal that knows it as `lab`. */
export async function withScratchShop(
  matrix: Constraints,
  measure: (portal: Portal, namespace: string) => Promise<void>,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'faultline-generation-'));
  const namespace = await createScratchNamespace('generation');
  let portal: Portal | undefined;
  try {
    await applyShop(await adminCluster(), {
      variant: 'hardened',
      namespace,
      image: TOOLBOX_IMAGE,
      services: [...matrix.services!, ...SUPPORTING],
      replicas: Object.fromEntries(SUPPORTING.map(service => [service, 1])),
    });
    await kubectl(
      'wait',
      '--namespace',
      namespace,
      '--for=condition=Available',
      'deployments',
      '--all',
      '--timeout=120s',
    );
    // Without the faults' fixed values, so that one portal takes shortened and ranged experiments too.
    const constraints = join(folder, 'constraints.json');
    await writeFile(
      constraints,
      JSON.stringify({ ...matrix, faults: undefined, namespaces: [namespace] }),
    );
    const signals = {
      type: 'prometheus',
      url: labUrls().prometheus,
      scrapeIntervalSeconds: SCRAPE_SECONDS.fast,
    };
    portal = await Portal.start({
      config: {
        chaos: {
          constraints,
          environments: {
            lab: { ...labEnvironmentConfig([namespace]), signals },
          },
          drills: { recovery: { maxSeconds: 20 } },
        },
      },
    });
    await measure(portal, namespace);
  } finally {
    await portal?.stop();
    await deleteScratchNamespace(namespace);
    await rm(folder, { recursive: true });
  }
}
