import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ENTITIES,
  entity,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

describe('a service with more in reach than a drill can watch', () => {
  let backend;
  beforeAll(async () => {
    const callers = Array.from({ length: 200 }, (_, at) =>
      entity('Component', `caller${at}`, {
        dependsOn: ['component:default/checkout'],
      }),
    );
    backend = await startChaosBackend({
      catalog: catalogServiceMock({ entities: [...ENTITIES, ...callers] }),
    });
    await waitFor(
      'the topology',
      async () => (await backend.send('ann', '/ranking')).body.total === 205,
    );
  });
  afterAll(() => backend.stop());

  it('is offered nothing, for the reason that its drill would be refused with', async () => {
    const { body } = await backend.send(
      'ann',
      '/experiments?entityRef=checkout',
    );
    expect(body).toMatchObject({
      offers: [],
      problem: expect.stringContaining('a drill can watch 200'),
    });
    const refusal = await backend.send('ann', '/drills', {
      experiment: experimentWith({}),
    });
    expect(refusal.body.error.message).toContain(body.problem);
  });
});
