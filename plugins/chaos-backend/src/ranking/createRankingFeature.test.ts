import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { component, startRanking } from '../__testUtils__/startRanking';

const DAY = 86_400_000;
const ago = ms => new Date(Date.now() - ms).toISOString();
const incident = (id, at, rest = {}) => ({
  id,
  at,
  service: 'Cart',
  type: 'error',
  severity: 'critical',
  ...rest,
});
const seen = (...dependencies) => ({
  services: [{ name: 'web', rootCalls: 100 }],
  edges: dependencies.map(to => ({ from: 'web', to, calls: 50, async: false })),
  routes: [],
  warnings: [],
});
const down = new Error('connection refused');

/** What the outside says, which a test changes between refreshes. */
function outside({ forgets = true } = {}) {
  const world = {
    traces: jest.fn(async () => seen('cart', 'ads')),
    incidents: jest.fn(async () => ({ incidents: [], warnings: [] })),
    findDeployments: jest.fn(async () => []),
    evidence: jest.fn(async () => []),
    drillWindows: jest.fn(async () => []),
  };
  const providers = read => [
    { type: 'live', create: () => ({ read, forgets }) },
  ];
  return {
    ...world,
    entities: [component('web'), component('cart')],
    chaos: {
      traces: { one: { type: 'live' } },
      incidents: { two: { type: 'live' } },
    },
    traceSourceProviders: providers(world.traces),
    incidentSourceProviders: providers(world.incidents),
  };
}

function travel(ms) {
  jest.useFakeTimers({
    now: Date.now() + ms,
    advanceTimers: true,
    doNotFake: [
      'hrtime',
      'nextTick',
      'performance',
      'queueMicrotask',
      'setImmediate',
      'clearImmediate',
      'setInterval',
      'clearInterval',
      'setTimeout',
      'clearTimeout',
    ],
  });
}
afterEach(() => jest.useRealTimers());

const states = async ({ get }) =>
  (await get('/topology/sources')).items.map(source => source.state);
const dependencies = async ranking =>
  (await ranking.topology()).edges.map(edge => edge.to).sort();

describeDatabases('the ranking’s sources', database => {
  it('are read on the scheduler by one replica, and ranked alike by all', async () => {
    const knex = await database();
    const world = outside();
    const scheduler = mockServices.scheduler.mock();
    const first = await startRanking(knex, { ...world, scheduler });
    const second = await startRanking(knex, outside());
    expect(await states(second)).toEqual(['pending', 'pending', 'pending']);

    await scheduler.scheduleTask.mock.calls[0][0].fn();
    expect(await states(second)).toEqual(['fresh', 'fresh', 'fresh']);
    expect(await second.get('/ranking')).toEqual(await first.get('/ranking'));

    world.evidence.mockResolvedValue([
      {
        service: 'web',
        dependency: 'cart',
        faultType: 'partition',
        hypothesisHeld: false,
        at: ago(0),
        edges: [{ dependent: 'web', dependency: 'cart', held: false }],
      },
    ]);
    await first.rerank();
    expect((await second.topology()).edges[0]).toMatchObject({
      to: 'cart',
      strength: 'hard',
    });
    expect((await second.place('web')).suggestedDependency).toBe('ads');
  });

  it('keep the later read when an earlier one finishes after it', async () => {
    const knex = await database();
    const [slow, quick] = [outside(), outside()];
    const other = await startRanking(knex, quick);
    slow.traces.mockImplementation(async () => {
      travel(1000);
      await other.refresh();
      return seen('outdated');
    });
    await (await startRanking(knex, slow)).refresh();
    expect(await dependencies(other)).toEqual(['ads', 'cart']);
  });

  it('keep their data while down, across a restart, and no risk drops', async () => {
    const knex = await database();
    const world = outside();
    world.incidents.mockResolvedValue({
      incidents: [incident('1', ago(DAY))],
      warnings: [],
    });
    world.findDeployments.mockImplementation(async ({ id }) => [
      { service: id, desiredReplicas: 1, traits: {} },
    ]);
    const before = await startRanking(knex, world);
    await before.refresh();
    const { items } = await before.get('/ranking');

    travel(20 * DAY);
    for (const source of [world.traces, world.incidents, world.findDeployments])
      source.mockRejectedValue(down);
    const catalog = catalogServiceMock.mock();
    catalog.queryEntities.mockRejectedValue(down);
    catalog.getEntityByRef.mockRejectedValue(down);
    catalog.streamEntities.mockImplementation(() => {
      throw down;
    });
    const after = await startRanking(knex, { ...world, catalog });
    await after.refresh();
    expect(await states(after)).toEqual(['stale', 'stale', 'stale']);
    const page = await after.get('/ranking');
    expect(page.items).toEqual(items);
    expect(page.warnings).toEqual(
      Array(4).fill(expect.stringContaining('connection refused')),
    );
    expect(await after.findService('component:default/cart')).toBeDefined();
  });

  it('keep edges through an empty answer, and for a week after they were last seen', async () => {
    const world = outside();
    const ranking = await startRanking(await database(), world);
    const afterSeeing = async (...names) => {
      world.traces.mockResolvedValue(seen(...names));
      await ranking.refresh();
      return [(await states(ranking))[1], ...(await dependencies(ranking))];
    };
    await ranking.refresh();
    expect(await afterSeeing()).toEqual(['stale', 'ads', 'cart']);
    expect(await afterSeeing('cart')).toEqual(['fresh', 'ads', 'cart']);
    travel(8 * DAY);
    expect(await afterSeeing('cart')).toEqual(['fresh', 'cart']);
  });

  it('count an edge once when its service is read under another name', async () => {
    const world = outside();
    const ranking = await startRanking(await database(), world);
    await ranking.refresh();
    world.traces.mockResolvedValue({
      ...seen(),
      services: [
        {
          name: 'web in shop',
          identity: { name: 'web', namespace: 'shop' },
          rootCalls: 100,
        },
      ],
      edges: [{ from: 'web in shop', to: 'cart', calls: 60, async: false }],
    });
    await ranking.refresh();
    expect((await ranking.topology()).edges).toMatchObject([
      { from: 'web', to: 'ads', calls: 50 },
      { from: 'web', to: 'cart', calls: 60 },
    ]);
  });

  it('drop an incident that a source with a full record no longer lists', async () => {
    const world = outside({ forgets: false });
    world.incidents.mockResolvedValue({
      incidents: [incident('merged', ago(DAY))],
      warnings: [],
    });
    const ranking = await startRanking(await database(), world);
    await ranking.refresh();
    expect(await ranking.incidents('cart')).toHaveLength(1);
    world.incidents.mockResolvedValue({ incidents: [], warnings: [] });
    await ranking.refresh();
    expect(await ranking.incidents('cart')).toEqual([]);
  });

  it('import each incident once, remember resolved ones, and let old ones go', async () => {
    const knex = await database();
    const world = outside();
    const ranking = await startRanking(knex, world);
    const afterImporting = async (...incidents) => {
      world.incidents.mockResolvedValue({ incidents, warnings: [] });
      await ranking.refresh();
      return (await ranking.get('/topology/sources')).items[2].summary;
    };
    const many = Array.from({ length: 1200 }, (_, id) =>
      incident(`${id}`, ago(DAY)),
    );
    expect(await afterImporting(...many)).toBe('1200 incidents');
    const chunks = await knex('source_chunks').select('version', 'seq');
    expect(await afterImporting(...many)).toBe('1200 incidents');
    expect(await knex('source_chunks')).toHaveLength(chunks.length);
    expect(await afterImporting(incident('new', ago(0)))).toBe(
      '1201 incidents',
    );

    travel(91 * DAY);
    expect(await afterImporting()).toBe('0 incidents');
    expect(await knex('source_chunks').where({ part: 'incidents' })).toEqual(
      [],
    );
  });

  it('do not count what our own drills caused', async () => {
    const world = outside();
    const at = ago(DAY);
    world.drillWindows.mockResolvedValue([
      { services: ['cart'], start: ago(DAY + 60_000), end: ago(DAY + 1000) },
    ]);
    world.incidents.mockResolvedValue({
      incidents: [
        incident('ours', at, { open: true }),
        incident('earlier', ago(2 * DAY)),
        incident('elsewhere', at, { service: 'web' }),
      ],
      warnings: [],
    });
    const ranking = await startRanking(await database(), world);
    await ranking.refresh();
    expect((await ranking.place('cart')).reasoning).toContain('1 incident');
    expect((await ranking.place('web')).reasoning).toContain('1 incident');
    expect(await ranking.openIncident('cart')).toMatchObject({ id: 'ours' });
  });

  it('are dropped with their configuration, whose mistakes stop the start', async () => {
    const knex = await database();
    await (await startRanking(knex, outside())).refresh();
    expect(await dependencies(await startRanking(knex))).toEqual([]);

    for (const [chaos, field] of [
      [{ traces: { one: { type: 'jeager' } } }, 'chaos.traces.one.type'],
      [{ ranking: { model: 'best' } }, 'chaos.ranking.model'],
      [{ ranking: { asyncWeight: 2 } }, 'asyncWeight'],
      [{ ranking: { refreshInterval: '0s' } }, 'chaos.ranking.refreshInterval'],
    ]) {
      await expect(startRanking(knex, { chaos })).rejects.toThrow(field);
    }
  });
});
