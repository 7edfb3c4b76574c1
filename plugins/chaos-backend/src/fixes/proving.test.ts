import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { systemClock } from '@faultline/connectors';
import { updatesFromChecks } from '@faultline/core';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { FixBench, MANIFEST, REPLICAS } from '../__testUtils__/scm/FixBench';
import { MemoryRepository } from '../__testUtils__/scm/MemoryRepository';
import { ScmStandIn } from '../__testUtils__/scm/ScmStandIn';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import { Departures } from '../findings/Departures';
import { FindingStore } from '../findings/FindingStore';

const experiment = experimentWith({ fault: { durationSeconds: 1 } });
const drill = { id: 'first', title: 'Kill', experiment, allReplicas: false };
const KEY = {
  kind: 'broken-hypothesis',
  dependency: 'payment',
  faultType: 'partition',
};

describeDatabases('a merged fix on two backends', openDatabase => {
  let bench;
  let host;
  let repository;
  let id;
  let backend;
  let drillsBefore;
  const progress = async () => (await bench.finding(id)).fixProgress;
  const offers = () =>
    bench.backends
      .flatMap(({ notified }) => notified)
      .filter(({ payload }) => payload.title.includes('prove its fix'));
  const reruns = async () => (await bench.knex('drills')).length - drillsBefore;
  const deploy = async () => {
    Object.assign(bench.world.target, { desiredReplicas: 2, ready: 2 });
    await bench.follow();
  };
  async function mergeWith(rerun) {
    await bench.open(id, { rerun });
    repository.merge(1);
    await bench.follow();
  }

  beforeAll(async () => {
    host = await ScmStandIn.start('github');
    bench = new FixBench(await openDatabase());
    bench.locate('checkout', `${host.url}/shop/checkout/tree/main/`);
    for (const _ of [1, 2])
      await bench.addBackend({ github: [host.integration] });
    [backend] = bench.backends;
    bench.world.usersRate = 200;
  });
  afterAll(async () => {
    await bench.stop();
    await host.close();
  });
  beforeEach(async () => {
    await bench.reset();
    for (const { notified } of bench.backends) notified.length = 0;
    drillsBefore = (await bench.knex('drills')).length;
    repository = new MemoryRepository({ 'app.yaml': MANIFEST });
    host.repositories.set('shop/checkout', repository);
    Object.assign(bench.world.target, { desiredReplicas: 1, ready: 1 });
    id = await bench.plant({ fix: REPLICAS, drill }, KEY);
  });

  it('opens one request for clicks on both at once', async () => {
    const sibling = await bench.plant();
    const { digest } = await bench.preview(id);
    const replies = await Promise.all(
      bench.backends.flatMap(each =>
        [id, sibling].map(one => bench.open(one, { digest }, each)),
      ),
    );
    for (const { stage } of replies) expect(stage).toMatch(/^open/);
    expect([repository.tickets.length, repository.branches.size]).toEqual([
      1, 2,
    ]);
  });

  it('takes the choice of a rerun from a second click', async () => {
    expect((await bench.open(id)).rerunBy).toBeUndefined();
    const second = await bench.open(id, { rerun: true });
    expect([second.rerunBy, repository.tickets.length]).toEqual([
      'user:default/ann',
      1,
    ]);
  });

  it.each([
    ['its check passes', { traits: { limits: true }, replicas: [] }, 'proven'],
    ['its service is gone', undefined, 'unseen'],
  ])('judges a closed issue by why %s', async (_, deployment, stage) => {
    id = await bench.plant({}, { kind: 'no-limits' });
    await bench.open(id);
    repository.tickets[0].state = 'closed';
    await bench.follow();
    const at = new Date().toISOString();
    await new FindingStore(bench.knex, systemClock).saveChecks(
      updatesFromChecks('checkout', 'test', deployment as any, at),
      { entityRef: 'component:default/checkout' },
    );
    expect(await bench.finding(id)).toMatchObject({
      status: 'closed',
      fixProgress: { stage },
    });
  });

  it('offers the drill once, when all replicas of the change are ready', async () => {
    await mergeWith(false);
    Object.assign(bench.world.target, { desiredReplicas: 2, revision: 'new' });
    await bench.follow();
    expect([(await progress()).stage, offers()]).toEqual(['merged', []]);
    await deploy();
    await bench.follow();
    expect((await progress()).stage).toBe('deployed');
    expect(offers()).toMatchObject([
      {
        recipients: { entityRef: ['group:default/team-a', 'user:default/ann'] },
      },
    ]);
    expect(await reruns()).toBe(0);

    await bench.plant({ fix: REPLICAS, drill }, KEY);
    expect((await progress()).stage).toBe('unproven');
  });

  it('offers the drill of an entity that was out of the catalog for a while', async () => {
    await mergeWith(false);
    const departures = new Departures({
      knex: bench.knex,
      clock: systemClock,
      catalog: catalogServiceMock(),
      auth: mockServices.auth(),
    });
    await departures.follow([]);
    await deploy();
    expect(offers()).toEqual([]);
    await departures.reopen('component:default/checkout');
    await bench.follow();
    expect(offers()).toHaveLength(1);
  });

  it('reruns nothing once the choice is withdrawn, or its chooser has left the team', async () => {
    const choose = rerun =>
      backend.send('ann', `/findings/${id}/fix/rerun`, { rerun }, {}, 'PUT');
    await mergeWith(true);
    expect((await choose(false)).body.rerunBy).toBeUndefined();
    expect((await choose(true)).body.rerunBy).toBe('user:default/ann');
    const [membership] = bench.entity('ann').relations.splice(0);
    await deploy().finally(() =>
      bench.entity('ann').relations.push(membership),
    );
    await bench.follow();
    expect(await progress()).toMatchObject({
      stage: 'deployed',
      canRerun: false,
      problem: expect.stringContaining('does not list user:default/ann'),
    });
    expect([await reruns(), offers().length]).toEqual([0, 1]);
    expect((await choose(true)).status).toBe(409);
  });

  it('waits out Stop all and a blackout, and then reruns once for two findings, and offers the one left open', async () => {
    const unanswered = await bench.plant(
      { fix: REPLICAS, drill },
      { ...KEY, faultType: 'latency' },
    );
    await mergeWith(true);
    await backend.send('root', '/stop-all', {});
    await deploy();
    expect((await progress()).problem).toMatch(/waiting.*stopped all/i);
    const { body: blackout } = await backend.send('root', '/blackouts', {
      reason: 'Sales',
      scope: { kind: 'organisation' },
      window: {
        kind: 'once',
        start: new Date(Date.now() - 60_000).toISOString(),
        end: new Date(Date.now() + 3_600_000).toISOString(),
      },
    });
    await backend.send('root', '/stop-all/lift', {});
    await bench.follow();
    expect((await progress()).problem).toMatch(/waiting.*Sales/);
    expect(await reruns()).toBe(0);

    await backend.send(
      'root',
      `/blackouts/${blackout.id}`,
      undefined,
      {},
      'DELETE',
    );
    await bench.follow();
    const { rerunDrillId } = await progress();
    // As after a crash between starting the drill and noting that.
    const { rollout } = await bench.knex('finding_fixes').first();
    await bench
      .knex('finding_fixes')
      .update({ rollout: rollout.replace(rerunDrillId, '') });
    await bench.follow();
    expect(await backend.until(rerunDrillId)).toMatchObject({
      verdict: 'passed',
      startedBy: 'user:default/ann',
    });
    expect(await bench.finding(id)).toMatchObject({
      status: 'closed',
      fixProgress: { stage: 'proven', rerunDrillId },
    });
    await bench.follow();
    expect([await reruns(), offers().length]).toEqual([1, 1]);
    const { fixProgress } = await bench.finding(unanswered);
    expect([fixProgress.rerunBy, fixProgress.problem]).toEqual([
      undefined,
      expect.stringContaining('left this finding open'),
    ]);
    expect(await bench.knex('fix_requests').pluck('next_check_at')).toEqual([
      null,
    ]);
  });

  it('offers the drill when an issue is closed, and never starts it', async () => {
    await bench.plant({ drill }, KEY);
    await bench.open(id, { rerun: true });
    repository.tickets[0].state = 'closed';
    await bench.follow();
    expect((await progress()).stage).toBe('unseen');
    expect([await reruns(), offers().length]).toEqual([0, 1]);
  });
});
