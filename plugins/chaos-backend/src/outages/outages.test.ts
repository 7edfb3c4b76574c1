import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { waitFor } from '@faultline/test-support';
import {
  ChaosBackend,
  ENTITIES,
  entity,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

let backend: ChaosBackend;

beforeAll(async () => {
  const entities = [
    ...ENTITIES,
    entity('Component', 'ledger', { ownedBy: ['group:default/team-b'] }),
  ];
  backend = await startChaosBackend({
    catalog: catalogServiceMock({ entities }),
  });
  await waitFor(
    'the catalog',
    async () =>
      (
        await backend.send('ann', '/failure-domains')
      ).body.items.length,
  );
});
afterEach(() => (backend.world.target = { ready: 2, restarts: 0 }));
afterAll(() => backend.stop());

const outage = async (caller: string, name = 'zone-0') =>
  (
    await backend.send(
      caller,
      `/outage?environment=test&kind=zone&name=${name}`,
    )
  ).body;
const sparedIn = ({ services }) =>
  Object.fromEntries(
    services
      .filter(each => each.spared)
      .map(each => [each.service, each.spared]),
  );
const placed = (...zones) =>
  zones.map((zone, index) => ({
    name: `checkout-${index}`,
    ready: true,
    restarts: 0,
    zone,
  }));
const blockersOf = async experiment =>
  (await backend.send('ann', '/previews', { experiment })).body.checks
    .filter(check => !check.passed)
    .map(check => check.message);

it('lists the zones and the nodes', async () => {
  const { items } = (await backend.send('bob', '/failure-domains')).body;
  expect(
    items.map(({ domain, services }) => `${domain.name} ${services}`),
  ).toEqual(['zone-0 6', 'zone-1 6', 'node-0 6', 'node-1 6']);
});

it("names the replicas of the caller's services there, and spares everyone else's", async () => {
  const plan = await outage('ann', 'zone-1');
  expect(sparedIn(plan)).toEqual({
    ledger: expect.stringContaining('Only members of group:default/team-b'),
    stray: expect.stringContaining('has no owner'),
  });
  expect(plan.services[0]).toMatchObject({
    service: 'checkout',
    inside: ['checkout-1'],
    remaining: 1,
    faultType: 'pod-failure',
  });
  const { body } = await backend.send('ann', '/previews', {
    experiment: plan.experiment,
  });
  expect(body.checks.filter(check => !check.passed)).toEqual([]);
  expect(body.title).toBe('Lose the zone zone-1');
  expect(body.steps.flatMap(step => step.replicas.affected)).toEqual([
    'checkout-1',
    'payment-1',
    'stock-1',
    'web-1',
  ]);
  expect(body.notes).toContain(
    'Of their replicas, these would remain: checkout 1 of 2, payment 1 of 2, stock 1 of 2, web 1 of 2.',
  );
  expect(
    (await backend.send('bob', '/drills', { experiment: plan.experiment }))
      .status,
  ).toBe(403);
});

it('spares a workload that does not name the same owner, even for its own team', async () => {
  const plan = await outage('bob');
  expect(sparedIn(plan).ledger).toContain('belongs to team-a');
  expect(plan.experiment).toBeUndefined();
});

it.each([
  [
    ['zone-0', 'zone-0'],
    '2 of 2 replicas of checkout are in the zone zone-0, and the blast radius allows',
  ],
  [['zone-0', undefined], 'The zone of checkout-1 is not known.'],
])('does not lose just a part of a service in %j', async (zones, cause) => {
  const before = await outage('ann');
  backend.world.target.replicas = placed(...zones);
  expect(sparedIn(await outage('ann')).checkout).toContain(cause);
  expect(await blockersOf(before.experiment)).toEqual([
    expect.stringContaining(cause),
  ]);
});

it('refuses a plan whose replicas have left the zone', async () => {
  const { experiment } = await outage('ann');
  backend.world.target.replicas = placed('zone-1', 'zone-1');
  expect(await blockersOf(experiment)).toEqual([
    expect.stringContaining('No replica of checkout is in the zone zone-0'),
  ]);
});

it('says why it found nothing where the environment is down', async () => {
  backend.world.cluster = 'throws';
  const plan = await outage('ann').finally(
    () => (backend.world.cluster = 'ok'),
  );
  expect(plan).toEqual({
    services: [],
    problems: ['test: The cluster refused the connection.'],
  });
});
