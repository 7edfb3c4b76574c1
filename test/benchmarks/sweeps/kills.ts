import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { seededRandom } from '@faultline/core';
import { Experiment } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { merge } from 'lodash';
import { deployHotrod, getInside } from '../../lab/deployHotrod';
import { LAB_FILES } from '../../lab/labSettings';
import { DISPATCH, startHotrodPortal } from '../../support/hotrodPortal';
import {
  createScratchNamespace,
  deleteScratchNamespace,
} from '../../support/lab';
import { TEAM } from '../../support/ownPortal';

const LIFE_SECONDS = 12;
/** The longest that a proxy finishes its calls. */
const DRAIN_MS = 3000;
const LOOK_IN_POD = `
  pod=$(readlink /proc/$(pgrep -of '^hotrod frontend')/ns/net) || exit 1
  nsenter --target $(pgrep -of '^hotrod frontend') --net nft list tables | grep faultline
  for pid in $(pgrep -f 'faultline/fault[.]cjs'); do
    [ "$(readlink /proc/$pid/ns/net)" != "$pod" ] || echo "proxy $pid"
  done`;

/** Asked of the node's kernel, and not of Faultline. */
async function leftInPod(): Promise<string> {
  const { stdout } = await promisify(execFile)(LAB_FILES.enter, [
    'sh',
    '-c',
    LOOK_IN_POD,
  ]);
  return stdout.trim();
}

/** Kills the backend in the middle of sweeps of HotROD on the lab. It needs hotrod on the PATH. */
export async function kills(count = 20): Promise<object> {
  const namespace = await createScratchNamespace('sweep-kills');
  await deployHotrod(namespace, TEAM);
  const own = await startHotrodPortal(namespace);
  const { portal } = own;
  const random = seededRandom(14);
  const result = {
    kills: 0,
    liveWhenKilled: 0,
    left: 0,
    trafficFailures: 0,
    cleanupConfirmed: 0,
  };
  try {
    const offered = await waitFor(
      'the offer',
      async () =>
        (
          await portal.call<{ experiment?: Experiment }>(
            '/sweeps/offer?entityRef=frontend',
          )
        ).experiment,
    );
    const experiment = merge(offered, {
      fault: { durationSeconds: LIFE_SECONDS },
      blastRadius: { maxDurationSeconds: LIFE_SECONDS },
    });
    const flows = (): Promise<void> =>
      getInside(namespace, DISPATCH).then(
        () => {},
        () => void result.trafficFailures++,
      );
    for (; result.kills < count; result.kills++) {
      const id = await portal.startDrill(experiment);
      await portal.untilLive(id);
      const { injection } = await portal.until(id, () => true);
      await sleep(random() * 6000);
      await portal.kill();
      if (await leftInPod()) result.liveWhenKilled++;
      await flows();
      // A backend takes a drill over ten seconds after it is up, which is past this deadline.
      const resumed = portal.resume();
      await sleep(
        Date.parse(injection!.start) +
          LIFE_SECONDS * 1000 +
          DRAIN_MS -
          Date.now(),
      );
      if (await leftInPod()) result.left++;
      await Promise.all([flows(), resumed]);
      if ((await portal.until(id)).cleanup === 'confirmed')
        result.cleanupConfirmed++;
      console.error(JSON.stringify(result));
    }
    return result;
  } finally {
    await own.stop();
    await deleteScratchNamespace(namespace);
  }
}
