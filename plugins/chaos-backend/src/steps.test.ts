import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { cutsOf } from './__testUtils__/simulation/specOf';
import {
  ChaosBackend,
  ENTITIES,
  entity,
  startChaosBackend,
} from './__testUtils__/startChaosBackend';

// Checkout is team-a's, where Ann is. Stock is team-b's, where Bob is.
const stock = entity('Component', 'stock', {
  ownedBy: ['group:default/team-b'],
});
const {
  target: _,
  fault: __,
  ...written
} = cutsOf({ payment: [0, 1], stock: [1, 1] });
written.steps[1] = {
  target: { service: 'stock' },
  fault: { type: 'cpu-stress', durationSeconds: 1 },
  startAfterSeconds: 1,
};

let backend: ChaosBackend;
beforeAll(async () => {
  backend = await startChaosBackend({
    catalog: catalogServiceMock({
      entities: [
        ...ENTITIES.filter(({ metadata }) => metadata.name !== 'stock'),
        entity('Group', 'team-a', {}),
        stock,
      ],
    }),
    chaos: {
      environments: {
        test: {
          owners: [{ namespace: 'shop', workload: 'stock', owner: 'team-b' }],
        },
      },
    },
  });
  backend.world.usersRate = 200;
});
afterAll(() => backend.stop());

const get = async (path: string) => (await backend.send('bob', path)).body;

describe("an experiment with steps on two teams' services", () => {
  it('is refused to each team alone, however it is started', async () => {
    const experiment = written;
    const replies = await Promise.all([
      backend.send('ann', '/drills', { experiment }),
      backend.send('bob', '/drills', { experiment }),
      backend.send('ann', '/campaigns', {
        source: { kind: 'list', experiments: [experiment] },
      }),
      backend.send('ann', '/schedules', {
        name: 'Daily',
        owner: 'team-a',
        runs: { kind: 'experiment', experiment },
        recurrence: { kind: 'cron', expression: '0 10 * * *' },
        timeZone: 'UTC',
      }),
    ]);
    expect(
      replies.map(({ status, body }) => [status, body.error?.message]),
    ).toEqual(
      ['stock', 'checkout', 'stock', 'stock'].map(service => [
        403,
        expect.stringContaining(`which owns ${service}`),
      ]),
    );
    const preview = await backend.send('ann', '/previews', { experiment });
    expect(preview.body.forbidden).toContain('which owns stock');
    expect(backend.world.injections).toEqual([]);
  });

  it("keeps to each team's own limits", async () => {
    const narrow = (narrowing: object, revision: number) =>
      backend.send(
        'bob',
        '/constraints?entityRef=stock',
        { narrowing, revision },
        {},
        'PUT',
      );
    await narrow({ faults: { latency: {} } }, 0);
    const { status, body } = await backend.send('root', '/drills', {
      experiment: written,
    });
    await narrow({}, 1);
    expect([status, body.error.message]).toEqual([
      400,
      'Step 2: fault.type: "cpu-stress" is not one of: latency.',
    ]);
  });

  it('gives a finding and is listed for both, but is pinned on neither fault', async () => {
    Object.assign(backend.world, {
      harmNeeds: ['stock'],
      harm: { errorRate: 0.3, latencyMs: 0 },
    });
    const { body } = await backend.send('root', '/drills', {
      experiment: written,
    });
    const report = await backend.until(body.id);
    expect(report).toMatchObject({ verdict: 'failed', cleanup: 'confirmed' });
    expect(report.summary).toContain('during step 2');
    const markdown = (await backend.send('bob', `/drills/${body.id}/report.md`))
      .text;
    expect(markdown).toContain(
      '- Step 2. Service: stock; Starts after (s): 1; Fault: cpu-stress; Duration (s): 1; Cores: 1',
    );
    expect(markdown).toMatch(
      /\| 2 \| Stress the CPU of stock \| 1 to 2 s \|.*\| broke \| removed \|/,
    );
    for (const service of ['checkout', 'stock'])
      expect((await get(`/drills?entityRef=${service}`)).total).toBe(1);
    await waitFor('its finding', async () =>
      (
        await get('/findings?entityRef=checkout')
      ).items.some(finding => finding.drill?.id === body.id),
    );
    expect((await get('/coverage')).entropy.drills).toBe(0);
  }, 60_000);
});

it('suggests experiments of several faults that pass their pre-flight', async () => {
  const { offers } = await get('/experiments/combined?entityRef=checkout');
  expect(offers.map(({ title }) => title)).toEqual([
    'Cut checkout off from payment, and meanwhile add 500 ms to calls from checkout to stock',
    'Cut checkout off from stock, and meanwhile add 500 ms to calls from checkout to payment',
    'Add 500 ms to calls from checkout to payment, and meanwhile add 500 ms to calls from web to checkout',
  ]);
  for (const { experiment } of offers) {
    const { body } = await backend.send('ann', '/previews', { experiment });
    expect(body.checks.filter(check => !check.passed)).toEqual([]);
    expect(body.steps).toMatchObject(Array(2).fill({ runner: 'simulated' }));
  }
});

it('answers a question about two faults with two steps, and with its objective', async () => {
  const { body } = await backend.send('ann', '/proposals', {
    entityRef: 'checkout',
    question:
      'payment is lost, then stock is slow by 1,000 ms, with p99 under 2 s',
  });
  expect(body).toMatchObject({
    title:
      'Cut checkout off from payment, then add 1000 ms to calls from checkout to stock',
    experiment: { hypothesis: { maxP99Ms: 2000 } },
    blockers: [],
  });
});
