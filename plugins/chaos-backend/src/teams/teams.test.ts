import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { FindingUpdate } from '@faultline/core';
import { waitFor } from '@faultline/test-support';
import { Knex } from 'knex';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ChaosBackend,
  ENTITIES,
  entity,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';
import { applyUpdates } from '../findings/FindingStore';
import { Teams } from '../ranking/Teams';

const [A, B] = ['group:default/team-a', 'group:default/team-b'];

// Web, which calls checkout, is team-b's, and both teams are in engineering. Payment has no tracker.
const entities = [
  ...ENTITIES.map(each =>
    each.kind === 'Component' && each.metadata.name === 'web'
      ? {
          ...each,
          relations: each.relations!.map(relation =>
            relation.type === 'ownedBy'
              ? { ...relation, targetRef: B }
              : relation,
          ),
        }
      : each,
  ).map(each =>
    each.kind === 'Component' && each.metadata.name !== 'payment'
      ? {
          ...each,
          metadata: {
            ...each.metadata,
            annotations: {
              'github.com/project-slug': `shop/${each.metadata.name}`,
            },
          },
        }
      : each,
  ),
  entity('Group', 'engineering', { parentOf: [A, B] }),
  entity('Group', 'team-b', { childOf: ['group:default/engineering'] }),
];

// One story, in order, since each drill takes seconds.
describeDatabases('teams', open => {
  let knex: Knex;
  let backend: ChaosBackend;
  const tasks = new Map<string, Function>();
  const get = async (path: string, caller = 'bob') =>
    (await backend.send(caller, path)).body;
  const totals = (path: string) =>
    Promise.all(
      ['team-a', 'team-b', 'engineering', 'platform'].map(
        async team => (await get(`${path}?team=${team}`)).total,
      ),
    );

  beforeAll(async () => {
    knex = await open();
    backend = await startChaosBackend({
      knex,
      catalog: catalogServiceMock({ entities }),
      services: [
        mockServices.scheduler.mock({
          scheduleTask: async ({ id, fn }) => void tasks.set(id, fn),
        }).factory,
      ],
    });
    Object.assign(backend.world, {
      usersRate: 200,
      affectedReplicas: ['checkout-0'],
    });
    backend.world.target.revision = 'v1';
    await waitFor(
      'the topology',
      async () => (await get('/ranking')).total === 5,
    );
  });
  afterAll(() => backend.stop());

  it("give a finding to the team that must fix it, though another team's campaign found it", async () => {
    const held = experimentWith({
      fault: { type: 'connection-timeout', durationSeconds: 2 },
    });
    const { summary } = await backend.until(
      (
        await backend.send('ann', '/drills', { experiment: held })
      ).body.id,
    );
    expect(summary).toMatch(/^Passed/);
    await waitFor(
      'the signals to forget it',
      () => backend.world.reading('path')?.errorRate === 0,
    );

    backend.world.harm.errorRate = 0.3;
    const experiment = {
      ...experimentWith({ fault: { durationSeconds: 2 } }),
      target: { service: 'checkout' },
    };
    const { body: campaign } = await backend.send('ann', '/campaigns', {
      source: { kind: 'list', experiments: [experiment] },
    });
    const { drillId } = campaign.runs[0];
    await backend.until(drillId, ({ stage }) => stage !== 'queued');
    expect((await get('/topology/graph')).drills).toMatchObject([
      {
        id: drillId,
        targets: ['checkout'],
        reach: expect.arrayContaining(['web']),
      },
    ]);
    expect((await get('/drills?team=team-b&active=true')).items).toMatchObject([
      { id: drillId },
    ]);
    expect((await backend.until(drillId)).summary).toMatch(/^Failed/);

    const { items, owners } = await get('/findings?owner=team-b');
    expect(items).toMatchObject([
      {
        title: expect.stringMatching(/^web failed/),
        owner: A,
        callers: [{ service: 'web', owner: B }],
        forbidden: expect.stringContaining(A),
      },
    ]);
    expect(owners).toEqual([A, B].map(value => ({ value, count: 1 })));
    expect((await get('/findings?entityRef=web')).total).toBe(1);
    expect((await get('/findings', 'ann')).items[0].forbidden).toBeUndefined();
    await waitFor('a notice', () => backend.notified.length > 0);
    expect(backend.notified).toMatchObject([
      {
        recipients: { entityRef: [B] },
        payload: { title: expect.stringMatching(/^web failed/) },
      },
    ]);
    expect(await totals('/findings')).toEqual([1, 1, 1, 0]);
    expect(await totals('/drills')).toEqual([2, 0, 2, 0]);
    expect(await totals('/campaigns')).toEqual([1, 0, 1, 0]);
    expect((await get('/topology/graph')).drills).toEqual([]);
  });

  it('get the findings from before the upgrade too', async () => {
    const migration = require('../../migrations/20270101_51_finding_callers');
    await migration.down(knex);
    await migration.up(knex);
    expect(await totals('/findings')).toEqual([1, 1, 1, 0]);
  });

  it("have a standing that agrees with their services' own, and that a parent sums", async () => {
    const { total, teams, services } = await get('/standing?team=engineering');
    const scores = [];
    for (const { entityRef, score } of services) {
      expect(
        (await get(`/resilience?entityRef=${entityRef}`)).score.value,
      ).toBe(score);
      scores.push(score);
    }
    expect(Math.max(...scores)).toBeGreaterThan(0);
    const { entropy } = await get('/coverage?owner=team-a');
    const [a, b] = [A, B].map(owner =>
      teams.find((team: { owner: string }) => team.owner === owner),
    );
    expect(a).toMatchObject({
      services: 3,
      cells: entropy.cells,
      coveredCells: 2,
      openFindings: 1,
    });
    expect(total).toEqual({
      services: 4,
      score: Math.round(scores.reduce((sum, score) => sum + score) / 4),
      cells: a.cells + b.cells,
      coveredCells: 2,
      openFindings: 1,
    });
    expect((await get('/standing?team=platform')).total).toMatchObject({
      services: 0,
      score: null,
    });
  });

  it('have a trend and summaries that agree with their pages', async () => {
    await tasks.get('chaos-trends')!();
    const figuresOf = async team => {
      const { services, score, openFindings } = (
        await get(`/standing?team=${team}`)
      ).total;
      return [{ day: expect.any(String), services, score, openFindings }];
    };
    expect((await get('/trend?team=team-b')).lines).toEqual([
      { scope: 'team', group: B, points: await figuresOf(B) },
      {
        scope: 'parent',
        group: 'group:default/engineering',
        points: await figuresOf('engineering'),
      },
      {
        scope: 'catalog',
        points: [expect.objectContaining({ services: 5, openFindings: 1 })],
      },
    ]);

    const first = await get('/summaries/services?limit=3');
    const last = await get(`/summaries/services?limit=3&after=${first.next}`);
    expect([first.items.length, last.items.length, last.next]).toEqual([
      3,
      2,
      undefined,
    ]);
    for (const summary of [...first.items, ...last.items]) {
      const { score, gate } = await get(
        `/resilience?entityRef=${summary.entityRef}`,
      );
      const { counts } = await get(`/findings?entityRef=${summary.entityRef}`);
      expect(summary).toMatchObject({
        score: score.value,
        gatePassed: gate.passed,
        openFindings: counts.open,
      });
    }
  });

  it('lose the coverage of a pass that has gone stale, and keep that of a failure', async () => {
    backend.world.target.revision = 'v2';
    const { passes } = await get('/resilience?entityRef=checkout');
    expect((await get('/standing?team=team-a')).total.coveredCells).toBe(1);
    expect(passes[0].stale).toBe('the workload of checkout has changed');
  });

  let drills = 0;
  /** Takes in a drill on stock, and gives its finding as a page lists it. */
  async function observe(failed: string[], durationSeconds: number, page = '') {
    const id = `00000000-0000-4000-8000-00000000000${++drills}`;
    const experiment = experimentWith({ fault: { durationSeconds } });
    const update: FindingUpdate = {
      key: { kind: 'broken-hypothesis', service: 'stock', environment: 'test' },
      at: new Date().toISOString(),
      observed: {
        title: 'Failed',
        evidence: [],
        remedy: [],
        drill: { id, title: 'Drill', experiment, allReplicas: true },
      },
    };
    await knex.transaction(transaction =>
      applyUpdates(
        transaction,
        [update],
        { entityRef: 'component:default/stock', owner: A },
        failed,
      ),
    );
    return (await get(`/findings${page}`)).items.find(
      ({ service }) => service === 'stock',
    );
  }

  it('are rid of a finding once their service holds in a drill that is as demanding', async () => {
    await observe(['checkout', 'web'], 10);
    expect((await observe(['checkout'], 5)).callers).toMatchObject([
      { service: 'checkout' },
      { service: 'web' },
    ]);
    expect((await observe(['checkout'], 10)).callers).toMatchObject([
      { service: 'checkout' },
    ]);
  });

  it.each([
    [['checkout', 'web'], '?team=team-b', 'web'],
    [['checkout', 'web'], '?entityRef=web', 'web'],
    [['payment', 'web'], '', 'web'],
    [['payment'], '', 'stock'],
  ])(
    'file an issue about %j from "%s" with %s',
    async (failed, page, tracker) => {
      expect((await observe(failed, 10, page)).issueUrl).toContain(
        `/shop/${tracker}/`,
      );
    },
  );
});

it("remembers a team's groups, and does without the catalog while that is down", async () => {
  let now = 0;
  const withDescendants = jest
    .fn()
    .mockResolvedValueOnce(new Set([A, B]))
    .mockRejectedValue(new Error('The catalog is down.'));
  const teams = new Teams(
    { withDescendants },
    jest.fn().mockResolvedValue({ services: [] }),
    {
      clock: { now: () => now },
      logger: { warn: jest.fn() },
    },
  );
  await Promise.all([teams.get(A), teams.get(A)]);
  expect(withDescendants).toHaveBeenCalledTimes(1);
  now = 60_000;
  expect((await teams.get(A)).groups).toEqual([A, B]);
  expect((await teams.get(B)).groups).toEqual([B]);
  expect(withDescendants).toHaveBeenCalledTimes(3);
});
