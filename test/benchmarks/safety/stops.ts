import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { merge } from 'lodash';
import { labUrls } from '../../support/lab';
import { Portal, PortalOptions } from '../../support/portal';
import { startSandbox } from '../../support/sandbox';
import {
  cartPods,
  cartWorks,
  cutCart,
  portalOn,
  SHORT_WINDOWS,
  spread,
} from './support';

const RUNS_OF_EACH = 10;
const PROBE_INTERVAL_MS = 100;

/** When the first request succeeds after those that the fault failed. Probes do not wait for each other. */
async function whenFaultIsGone(shop: string): Promise<number> {
  let felt = false;
  let goneAt: number | undefined;
  const probe = async (): Promise<void> => {
    if (!(await cartWorks(shop))) felt = true;
    else if (felt) goneAt ??= Date.now();
  };
  for (
    const deadline = Date.now() + 60_000;
    goneAt === undefined;
    await sleep(PROBE_INTERVAL_MS)
  ) {
    assert(Date.now() < deadline, 'The fault was never felt, or never went');
    void probe();
  }
  return goneAt;
}

async function measureStops(
  options: PortalOptions,
  shop: string,
): Promise<string[]> {
  const portal = await Portal.start(options);
  const seconds = { person: [] as number[], guard: [] as number[] };
  try {
    const experiment = await cutCart(portal);
    for (let run = 0; run < 2 * RUNS_OF_EACH; run++) {
      const kind = run % 2 ? 'guard' : 'person';
      const id = await portal.startDrill(
        merge({}, experiment, {
          blastRadius: { maxErrorRate: kind === 'guard' ? 0.3 : 1 },
        }),
      );
      // From the start, since a guard can stop the fault before a poll has seen it live.
      const gone = whenFaultIsGone(shop);
      let pressedAt: number | undefined;
      if (kind === 'person') {
        await portal.untilLive(id);
        assert.equal(await cartWorks(shop), false, 'The fault was not felt');
        await sleep(1000);
        pressedAt = Date.now();
        await portal.call(`/drills/${id}/stop`, {});
      }
      const [goneAt, report] = await Promise.all([gone, portal.until(id)]);
      assert.deepEqual(
        [report.stopReason?.kind, report.cleanup],
        [kind, 'confirmed'],
        report.summary,
      );
      seconds[kind].push(
        (goneAt - (pressedAt ?? Date.parse(report.stopReason!.sample!.at))) /
          1000,
      );
    }
  } finally {
    await portal.stop();
  }
  return [
    `From Stop to a user's request succeeding: ${spread(seconds.person)}.`,
    `From the first breaching sample to the same: ${spread(seconds.guard)}.`,
    `Both: ${spread([...seconds.person, ...seconds.guard])}.`,
  ];
}

export function stopsOnLab(): Promise<string[]> {
  return measureStops(portalOn('lab'), labUrls().shop).finally(() =>
    cartPods('shop', 'delete', 'pods', '--wait=false'),
  );
}

export async function stopsInSandbox(): Promise<string[]> {
  const sandbox = await startSandbox();
  const config = merge(
    { chaos: { environments: { sandbox: sandbox.environmentConfig } } },
    SHORT_WINDOWS,
  );
  return measureStops({ config }, sandbox.url).finally(() => sandbox.stop());
}
