import { systemClock } from '@faultline/connectors';
import { waitFor } from '@faultline/test-support';
import { describeDatabases } from './__testUtils__/describeDatabases';
import { queuedDrill } from './__testUtils__/drillWith';
import { experimentWith } from './__testUtils__/simulation/specOf';
import { World } from './__testUtils__/simulation/World';
import { startChaosBackend } from './__testUtils__/startChaosBackend';
import { DrillStore } from './drills/store/DrillStore';
import { LeaseStore } from './drills/store/LeaseStore';

describeDatabases('replicas with roles', open => {
  it('queue a drill on the portal, run it on the other, and diagnose it on the portal', async () => {
    const knex = await open();
    const world = new World(systemClock);
    const portal = await startChaosBackend({ knex, chaos: { role: 'portal' } });
    const started = [portal];
    try {
      const experiment = experimentWith({ fault: { durationSeconds: 1 } });
      const { body } = await waitFor('the topology', async () => {
        const reply = await portal.send('ann', '/drills', { experiment });
        return reply.status === 201 && reply;
      });
      const runner = await startChaosBackend({
        knex,
        world,
        chaos: { role: 'drills' },
      });
      started.push(runner);
      expect(await portal.until(body.id)).toMatchObject({
        cleanup: 'confirmed',
        diagnosis: { alerts: null },
      });
      expect([portal.world.injections.length, world.injections.length]).toEqual(
        [0, 1],
      );
      await waitFor('the audit of its end', () =>
        portal.audited.some(({ eventId }) => eventId === 'drill-end'),
      );
      expect(runner.audited).toEqual([]);
    } finally {
      await Promise.all(started.map(backend => backend.stop()));
    }
  });

  it('take no drill if their routes, and so Stop, fail to start', async () => {
    const knex = await open();
    await new DrillStore(knex).add(queuedDrill(), { maxActive: 1 });
    await expect(
      startChaosBackend({
        knex,
        chaos: { traces: { a: { type: 'unheard-of' } } },
      }),
    ).rejects.toThrow(/unheard-of/);
    expect(await new LeaseStore(knex, 'test').active()).toMatchObject([
      { owner: null },
    ]);
  });
});
