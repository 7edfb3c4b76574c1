import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ENTITIES,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

describeDatabases('what a drill taught', database => {
  let backend;
  afterEach(() => backend.stop());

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
  }

  it('opens no gate once its environment is no longer configured', async () => {
    await drillAndRestart(0, { chaos: null });
    const { body } = await backend.send('ann', '/gate?entityRef=checkout');
    expect(body).toMatchObject({
      passed: false,
      reasons: [expect.stringContaining('no longer configured')],
    });
  });

  it('can be put aside by an administrator once its entity has left the catalog', async () => {
    const entities = ENTITIES.filter(
      ({ metadata }) => metadata.name !== 'checkout',
    );
    await drillAndRestart(0.3, { catalog: catalogServiceMock({ entities }) });
    await backend.send('root', '/topology/refresh', {});
    const [{ id }] = (await backend.send('root', '/findings')).body.items;
    const accept = caller =>
      backend.send(caller, `/findings/${id}/accept`, {
        until: new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10),
        reason: 'Retired',
      });
    expect((await accept('bob')).status).toBe(404);
    expect((await accept('root')).body.status).toBe('accepted');
  });
});
