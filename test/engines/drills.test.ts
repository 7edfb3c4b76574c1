import { waitFor } from '@faultline/test-support';
import { applyShop } from '../lab/shop/applyShop';
import {
  adminCluster,
  deleteScratchNamespace,
  kubectl,
  labEnvironmentConfig,
  TOOLBOX_IMAGE,
} from '../support/lab';
import { Portal } from '../support/portal';
import { createEngineNamespace } from './createEngineNamespace';
import { sideBySide } from './sideBySide';

jest.setTimeout(300_000);

const DRILLS = {
  'chaos-mesh': { fault: 'partition', dependency: 'cart-store' },
  litmus: { fault: 'pod-kill' },
} as const;

const namespaces: Record<string, string> = {};
let portal: Portal;

async function startEnvironment(runner: string): Promise<[string, object]> {
  const namespace = (namespaces[runner] = await createEngineNamespace());
  await applyShop(await adminCluster(), {
    variant: 'hardened',
    namespace,
    image: TOOLBOX_IMAGE,
    services: ['frontend', 'cart', 'cart-store'],
    replicas: { frontend: 1 },
  });
  const signals = { type: 'metrics' };
  return [runner, { ...labEnvironmentConfig([namespace]), runner, signals }];
}

beforeAll(async () => {
  const environments = Object.fromEntries(
    await Promise.all(Object.keys(DRILLS).map(startEnvironment)),
  );
  portal = await Portal.start({
    config: { chaos: { environments, drills: { baseline: { seconds: 8 } } } },
  });
  for (const namespace of Object.values(namespaces))
    await kubectl('rollout', 'status', 'deployments', '-n', namespace);
});
afterAll(async () => {
  await portal?.stop();
  await deleteScratchNamespace(...Object.values(namespaces));
});

describe('an offered drill of the hardened shop passes, and leaves nothing', () => {
  const tests = Object.entries(DRILLS).map(([runner, aim]) => [
    `with the real ${runner}`,
    async () => {
      const report = await portal.run(
        await portal.offered({ service: 'cart', environment: runner, ...aim }),
      );
      expect(report).toMatchObject({
        summary: expect.stringMatching(/^Passed/),
        injection: { runner, proven: true },
        cleanup: 'confirmed',
      });
      const kinds = 'networkchaos,chaosengines,chaosresults';
      await waitFor(
        'the sweeper',
        async () => !(await kubectl('get', kinds, '-n', namespaces[runner])),
      );
    },
  ]);
  sideBySide(Object.fromEntries(tests));
});
