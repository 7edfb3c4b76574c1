import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { systemClock } from '@faultline/connectors';
import { waitFor } from '@faultline/test-support';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ENTITIES,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';
import { Departures } from './Departures';

describeDatabases('what a drill taught', database => {
  let backend;
  afterEach(() => backend.stop());
  const gate = () => backend.send('ann', '/gate?entityRef=checkout');

  /** Runs one drill, then starts the backend again with other options. */
  async function drillAndRestart(errorRate, options) {
    const knex = await database();
    backend = await startChaosBackend({ knex });
    backend.world.usersRate = 200;
    backend.world.harm.errorRate = errorRate;
    await waitFor(
      'the topology',
      async () => (await backend.send('ann', '/ranking')).body.total === 5,
    );
    const experiment = experimentWith({ fault: { durationSeconds: 1 } });
    const { body } = await backend.send('ann', '/drills', { experiment });
    await backend.until(body.id);
    await backend.stop();
    backend = await startChaosBackend({ knex, ...options });
    return knex;
  }

  it('opens no gate once its environment is no longer configured', async () => {
    await drillAndRestart(0, { chaos: null });
    const { body } = await gate();
    expect(body).toMatchObject({
      passed: false,
      reasons: [expect.stringContaining('no longer configured')],
    });
  });

  it('closes once its entity has left the catalog, and opens when it is back', async () => {
    const catalog = catalogServiceMock({
      entities: ENTITIES.filter(({ metadata }) => metadata.name !== 'checkout'),
    });
    const knex = await drillAndRestart(0.3, { catalog });
    const drilled = async () =>
      (await backend.send('root', '/findings')).body.items.filter(
        ({ drill }) => drill,
      );
    const before = await drilled();
    expect(before).toMatchObject([{ kind: 'broken-hypothesis' }]);

    // The periodic task runs once for each start of a test's backend.
    await backend.send('root', '/topology/refresh', {});
    await waitFor('its departure', async () => (await gate()).status === 404);
    await backend.stop();
    backend = await startChaosBackend({ knex, catalog });
    await waitFor('the closure', async () => (await drilled())[0].closure);
    expect(await drilled()).toMatchObject([
      {
        status: 'closed',
        closure: { message: expect.stringContaining('has left the catalog') },
      },
    ]);

    await backend.stop();
    backend = await startChaosBackend({ knex });
    await backend.send('root', '/topology/refresh', {});
    await waitFor('its return', async () => (await gate()).status === 200);
    const { body } = await gate();
    expect(body.openFindings.map(({ id }) => id)).toContain(before[0].id);
    expect(await drilled()).toMatchObject([
      { status: 'open', openedAt: before[0].openedAt, drill: before[0].drill },
    ]);
  });

  it('stays open while only the topology lacks its entity, or the catalog is down', async () => {
    const knex = await drillAndRestart(0.3, {});
    const follow = catalog =>
      new Departures({
        knex,
        catalog,
        clock: systemClock,
        auth: mockServices.auth(),
      }).follow([]);
    await follow(catalogServiceMock({ entities: ENTITIES }));
    await expect(
      follow({ getEntitiesByRefs: () => Promise.reject(new Error('down')) }),
    ).rejects.toThrow('down');
    const { counts } = (await backend.send('root', '/findings')).body;
    expect(counts.closed).toBe(0);
    expect(counts.open).toBeGreaterThan(0);
  });
});
