import { repoPath, waitFor } from '@faultline/test-support';
import { startChaosBackend } from '../__testUtils__/startChaosBackend';

it('offers a drill on a service that is scaled to zero, and lets it start', async () => {
  const constraints = repoPath('test/support/quickConstraints.yaml');
  const { world, send, stop } = await startChaosBackend({
    chaos: { constraints },
  });
  try {
    Object.assign(world.target, {
      desiredReplicas: 0,
      replicas: [],
      autoscaler: { wakesFromZero: true },
    });
    const { reason, experiment } = await waitFor(
      'an offer',
      async () =>
        (
          await send('ann', '/experiments?entityRef=component:default/checkout')
        ).body.offers[0],
    );
    expect(reason).toContain('wakes it first');
    const { checks } = (await send('ann', '/previews', { experiment })).body;
    expect(checks.filter(check => !check.passed)).toEqual([]);
    expect(checks).toContainEqual(
      expect.objectContaining({
        message: expect.stringContaining('scaled to zero'),
      }),
    );
  } finally {
    await stop();
  }
});
