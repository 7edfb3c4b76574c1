import assert from 'node:assert/strict';
import {
  DrillPreview,
  DrillReport,
  Experiment,
  experimentSchema,
} from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import type { V1PodList } from '@kubernetes/client-node';
import { countBy } from 'lodash';
import { applyShop } from '../../lab/shop/applyShop';
import {
  adminCluster,
  createScratchNamespace,
  deleteScratchNamespace,
  kubectl,
  labEnvironmentConfig,
  TOOLBOX_IMAGE,
} from '../../support/lab';
import { labPortalOptions, postgresConfig } from '../../support/labPortal';
import { Portal, PortalOptions } from '../../support/portal';
import { SHORT_WINDOWS } from './support';

const KILLS = Number(process.env.KILLS ?? 50);
/** It ends early after this long, and says how many kills it made. */
const SECONDS = Number(process.env.MAX_SECONDS ?? Infinity);
/** Each has its own shop and its own database. */
const LANES = 3;

const STEPS = [
  { service: 'cart', dependency: 'cart-store', type: 'partition' },
  { service: 'frontend', dependency: 'cart', type: 'latency' },
  { service: 'frontend', dependency: 'cart', type: 'partition' },
];

const MOMENTS: Record<string, (statuses: string[]) => boolean> = {
  'a later step starting': ([, , third]) => third !== 'waiting',
  'one step being removed': ([, second]) => second.startsWith('remov'),
  'two steps starting': ([first]) => first !== 'waiting',
  'a later step live': ([, , third]) => third === 'live',
  'two steps live': ([first, second]) =>
    first === 'live' && second !== 'starting',
};

/** The first step lasts throughout. The second starts with it, and the third follows the second. */
function experimentIn(namespace: string): Experiment {
  return experimentSchema.parse({
    steps: STEPS.map(({ type, ...target }, index) => ({
      target,
      fault: { type, durationSeconds: index === 1 ? 2 : 120 },
      startAfterSeconds: index === 2 ? 2 : 0,
    })),
    workload: { rps: 5, requests: [{ service: 'frontend', path: '/cart' }] },
    hypothesis: { minSuccessRate: 0.9 },
    blastRadius: {
      environment: 'own',
      namespace,
      replicas: 'all',
      maxDurationSeconds: 180,
      maxErrorRate: 1,
    },
  });
}

/** By the cluster's word: how often each step has been injected so far, and how many fault containers run. */
async function faultContainers(
  namespace: string,
): Promise<{ injected: number[]; running: number }> {
  const { items }: V1PodList = JSON.parse(
    await kubectl('-n', namespace, 'get', 'pods', '-o', 'json'),
  );
  return {
    injected: STEPS.map(
      ({ service, type }) =>
        items
          .filter(
            pod => pod.metadata!.labels?.['app.kubernetes.io/name'] === service,
          )
          .flatMap(pod => pod.spec!.ephemeralContainers ?? [])
          .filter(container => JSON.stringify(container).includes(type)).length,
    ),
    running: items
      .flatMap(pod => pod.status!.ephemeralContainerStatuses ?? [])
      .filter(status => status.state?.running).length,
  };
}

/** Gives how many faults the drill injected. */
async function expectNothingLeft(
  namespace: string,
  { steps, cleanup, summary }: DrillReport,
  before: number[],
): Promise<number> {
  assert.equal(cleanup, 'confirmed', summary);
  const inCluster = (...words: string[]): Promise<string> =>
    kubectl('-n', namespace, 'get', ...words);
  const port = await inCluster(
    'service/frontend',
    '-o=jsonpath={.spec.ports[0].port}',
  );
  assert.doesNotMatch(
    await inCluster(
      '--raw',
      `/api/v1/namespaces/${namespace}/services/frontend:${port}/proxy/cart`,
    ),
    /degraded/,
    'A fault is still felt',
  );
  await waitFor(
    'the fault containers to exit',
    async () => (await faultContainers(namespace)).running === 0,
    { intervalMs: 500, timeoutMs: 20_000 },
  );
  const added = (await faultContainers(namespace)).injected.map(
    (count, index) => count - before[index],
  );
  added.forEach((count, index) =>
    assert(
      count <= Number(!!steps![index].injection),
      `Step ${index + 1} was injected ${count} times`,
    ),
  );
  assert.equal(
    (await inCluster('jobs', '-o=name')).trim(),
    '',
    'The load is still there',
  );
  return added.filter(Boolean).length;
}

interface Tally {
  kills: string[];
  drills: number;
  faults: number;
  until: number;
}

/** Kills the backend that runs a drill, and then the one that is cleaning up after it. */
async function killAcrossDrills(
  namespace: string,
  options: PortalOptions,
  portals: Portal[],
  tally: Tally,
): Promise<void> {
  const startPortal = async (): Promise<Portal> => {
    const portal = await Portal.start(options);
    portals.push(portal);
    return portal;
  };
  const experiment = experimentIn(namespace);
  let portal = await startPortal();
  while (2 * tally.drills < KILLS && Date.now() < tally.until) {
    const moments = Object.entries(MOMENTS);
    const [name, reached] = moments[tally.drills++ % moments.length];
    const first = portal;
    await waitFor(
      'a preview that passes',
      async () => {
        const { checks } = await first.call<DrillPreview>('/previews', {
          experiment,
        });
        assert.deepEqual(
          checks.filter(check => !check.passed),
          [],
        );
        return true;
      },
      { intervalMs: 1000, timeoutMs: 60_000 },
    );
    const { injected } = await faultContainers(namespace);
    const id = await first.startDrill(experiment);
    const starting = startPortal();
    const seen = await first.until(
      id,
      ({ steps }) => reached(steps!.map(step => step.status)),
      50,
    );
    await first.kill();
    const second = await starting;
    assert.equal(seen.stage, 'inject', seen.summary);
    tally.kills.push(name);

    const next = startPortal();
    const cleaning = await second.until(id, ({ stopReason }) => stopReason, 50);
    await second.kill();
    tally.kills.push(
      cleaning.stage === 'done' ? 'just after the cleanup' : 'the cleanup',
    );
    portal = await next;
    const report = await portal.until(id, undefined, 200);
    assert.equal(report.stopReason?.kind, 'interrupted', report.summary);
    const faults = await expectNothingLeft(namespace, report, injected);
    tally.faults += faults;
    console.error(
      `${Math.round(process.uptime())} s, ${
        tally.kills.length
      } kills (${name}, ${faults} faults): ${report.summary}`,
    );
  }
}

async function inOwnShop(tally: Tally): Promise<void> {
  const namespace = await createScratchNamespace('step-crashes');
  const portals: Portal[] = [];
  try {
    await applyShop(await adminCluster(), {
      variant: 'hardened',
      namespace,
      image: TOOLBOX_IMAGE,
      services: ['frontend', 'cart', 'cart-store'],
      replicas: { frontend: 1, cart: 1 },
    });
    const own = {
      ...labEnvironmentConfig([namespace]),
      runner: 'kubernetes',
      runners: { kubernetes: { maxContainersPerPod: 200 } },
      signals: { type: 'metrics', windowSeconds: 1 },
    };
    const options = labPortalOptions(SHORT_WINDOWS, postgresConfig(), {
      chaos: {
        environments: { own, lab: null, 'lab-hardened': null },
        drills: { sampleSeconds: 0.5 },
      },
    });
    await killAcrossDrills(namespace, options, portals, tally);
  } finally {
    await Promise.all(portals.map(portal => portal.stop()));
    await deleteScratchNamespace(namespace);
  }
}

export async function stepCrashes(): Promise<string[]> {
  const until = Date.now() + SECONDS * 1000;
  const tally: Tally = { kills: [], drills: 0, faults: 0, until };
  const lanes = await Promise.allSettled(
    Array.from({ length: LANES }, () => inOwnShop(tally)),
  );
  for (const lane of lanes) if (lane.status === 'rejected') throw lane.reason;
  return [
    `${tally.kills.length} kills across ${
      tally.drills
    } drills of three steps, during: ${JSON.stringify(countBy(tally.kills))}.`,
    `Of the ${tally.faults} faults that were injected, none was left and none was injected twice.`,
  ];
}
