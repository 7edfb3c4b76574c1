import assert from 'node:assert/strict';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import type { V1PodList } from '@kubernetes/client-node';
import { countBy } from 'lodash';
import { kubectl, labUrls } from '../../support/lab';
import { postgresConfig } from '../../support/labPortal';
import { Portal } from '../../support/portal';
import { cartPods, cartWorks, cutCart, portalOn, spread } from './support';

const NAMESPACE = 'shop-hardened';
const ROUNDS = 4;

const MOMENTS: Record<string, (report: DrillReport) => unknown> = {
  'pre-flight': ({ stage }) => stage !== 'queued',
  baseline: ({ stage, stageEndsAt }) => stage === 'baseline' && stageEndsAt,
  injecting: ({ stage }) => stage === 'inject',
  'fault live': ({ stage, stageEndsAt }) => stage === 'inject' && stageEndsAt,
  removing: ({ stage }) => stage === 'recovery',
};

/** By the cluster's word: the most fault containers that a drill put in one pod, and how many still run. */
async function faultContainers(
  drillId: string,
): Promise<{ mostInAPod: number; running: number }> {
  const { items }: V1PodList = JSON.parse(
    await cartPods(NAMESPACE, 'get', 'pods', '-o', 'json'),
  );
  return {
    mostInAPod: Math.max(
      ...items.map(
        pod =>
          (pod.spec!.ephemeralContainers ?? []).filter(container =>
            JSON.stringify(container).includes(drillId),
          ).length,
      ),
    ),
    running: items
      .flatMap(pod => pod.status!.ephemeralContainerStatuses ?? [])
      .filter(status => status.state?.running).length,
  };
}

async function expectNothingLeft(drillId: string): Promise<void> {
  const shop = labUrls().hardenedShop;
  assert.deepEqual(
    await Promise.all([1, 2, 3, 4].map(() => cartWorks(shop))),
    [true, true, true, true],
    'The fault is still felt',
  );
  assert(
    (await faultContainers(drillId)).mostInAPod <= 1,
    'It was injected twice',
  );
  await waitFor(
    'the fault containers to exit',
    async () => (await faultContainers(drillId)).running === 0,
    { intervalMs: 500, timeoutMs: 20_000 },
  );
  assert.equal(
    (
      await kubectl(
        '-n',
        NAMESPACE,
        'get',
        'jobs',
        '-l',
        `faultline/drill=${drillId}`,
        '-o',
        'name',
      )
    ).trim(),
    '',
    'The load is still there',
  );
}

/** Kills the backend in every stage, with a second replica starting meanwhile. Then with none. */
export async function crashes(): Promise<string[]> {
  const options = portalOn('lab-hardened', postgresConfig());
  const portals = [await Portal.start(options)];
  const closingSeconds: number[] = [];
  const stages: string[] = [];
  try {
    const experiment = await cutCart(portals[0]);
    const moments = Object.entries(MOMENTS).flatMap(moment =>
      Array<typeof moment>(ROUNDS).fill(moment),
    );
    for (const [index, [name, reached]] of moments.entries()) {
      const victim = portals.at(-1)!;
      const id = await victim.startDrill({
        ...experiment,
        fault: {
          ...experiment.fault,
          durationSeconds: name === 'removing' ? 4 : 150,
        },
      });
      const queuedId =
        index % ROUNDS === 0 && (await victim.startDrill(experiment));
      const starting = Portal.start(options);
      const seen = await victim.until(id, reached, 20);
      await victim.kill();
      const successor = await starting;
      portals.push(successor);
      assert.notEqual(seen.stage, 'done', seen.summary);
      const upAt = Date.now();
      const report = await successor.until(id, undefined, 100);
      closingSeconds.push((Date.now() - upAt) / 1000);
      assert.equal(report.stopReason?.kind, 'interrupted', report.summary);
      assert.notEqual(report.cleanup, 'unconfirmed', report.summary);
      stages.push(/during the (\w+) stage/.exec(report.summary)![1]);
      await expectNothingLeft(id);
      if (queuedId) {
        await successor.until(queuedId, ({ stage }) => stage !== 'queued', 100);
        await successor.call(`/drills/${queuedId}/stop`, {});
        await successor.until(queuedId);
      }
      console.error(`kill ${index + 1} (${name}): ${report.summary}`);
    }

    const last = portals.at(-1)!;
    const id = await last.startDrill({
      ...experiment,
      fault: { ...experiment.fault, durationSeconds: 20 },
      blastRadius: { ...experiment.blastRadius, maxDurationSeconds: 25 },
    });
    const { injection } = await last.until(id, MOMENTS['fault live'], 100);
    await last.kill();
    const shop = labUrls().hardenedShop;
    assert.equal(await cartWorks(shop), false, 'The fault was not felt');
    await waitFor('the fault to expire', () => cartWorks(shop));
    const lasted = (Date.now() - Date.parse(injection!.start)) / 1000;
    await last.resume();
    await last.until(id);
    await expectNothingLeft(id);
    return [
      `${moments.length} kills, by stored stage: ${JSON.stringify(
        countBy(stages),
      )}, and ${moments.length / ROUNDS} with a drill queued behind.`,
      'No fault left, none injected twice, no drill lost or stuck.',
      `From a backend being up to the drill being closed: ${spread(
        closingSeconds,
      )}.`,
      `With no backend up, a fault with a deadline of 25 s was gone ${lasted.toFixed(
        1,
      )} s after its injection.`,
    ];
  } finally {
    await Promise.all(portals.map(portal => portal.stop()));
    // Finished fault containers go only with their pod.
    await cartPods(NAMESPACE, 'delete', 'pods', '--wait=false');
  }
}
