import { randomUUID } from 'node:crypto';
import { describeDatabases } from '../../__testUtils__/describeDatabases';
import {
  ended,
  endNextDrill,
  NOTHING_ELSE,
  quietLog,
  withInjection,
} from '../../__testUtils__/drillWith';
import { experimentWith, specOf } from '../../__testUtils__/simulation/specOf';
import { MIGRATIONS } from '../../platform/migrate';
import { newDrill } from '../state/Drill';
import { DrillStore } from './DrillStore';
import { LeaseLostError, LeaseStore } from './LeaseStore';
import { SafetyStore } from './SafetyStore';

const NOW = new Date('2026-06-01T00:00:00.000Z');
const STOP = { kind: 'person', message: 'Stopped.', at: NOW.toISOString() };
const ROOM = { hasRoom: true };
const daysAgo = days =>
  new Date(NOW.getTime() - days * 86_400_000).toISOString();

describeDatabases('the drill stores', open => {
  async function stores() {
    const knex = await open();
    const drills = new DrillStore(knex);
    const [a, b] = ['a', 'b'].map(owner => new LeaseStore(knex, owner));
    const add = async (
      service = 'checkout',
      { environment = 'test', ...options } = {},
    ) => {
      const experiment = {
        ...experimentWith({ blastRadius: { environment } }),
        target: { service },
      };
      const drill = newDrill(specOf(experiment), {
        id: randomUUID(),
        startedBy: 'ann',
        createdAt: NOW.toISOString(),
      });
      return (await drills.add(drill, { maxActive: 1000, ...options })).id;
    };
    const finish = (leases, drill, changes = {}, samples = []) =>
      leases.save(ended(drill, changes), { samples, milestones: [] });
    return { knex, drills, safety: new SafetyStore(knex), a, b, add, finish };
  }

  it('let one of many simultaneous claims have a target', async () => {
    const { a, b, add } = await stores();
    await Promise.all(Array.from({ length: 10 }, () => add()));
    const claims = await Promise.all(
      Array.from({ length: 10 }, (_, index) => (index % 2 ? a : b).claim(ROOM)),
    );
    expect(claims.filter(Boolean)).toHaveLength(1);
  });

  it('queue drills whose reach overlaps, in order, and run the others at once', async () => {
    const { drills, a, b, add, finish } = await stores();
    const [payment, stock, web] = [
      await add('payment'),
      await add('stock'),
      await add('web'),
    ];
    const apart = [
      await add('reports'),
      await add('payment', { environment: 'other' }),
    ];
    const first = await a.claim(ROOM);
    const next = async () => (await b.claim(ROOM))?.drill.id;
    expect([first.drill.id, await next(), await next(), await next()]).toEqual([
      payment,
      ...apart,
      undefined,
    ]);
    expect(
      (await drills.overlapping('test', ['checkout'])).map(({ id }) => id),
    ).toEqual([payment, stock, web]);
    await finish(a, first.drill);
    expect([await next(), await next()]).toEqual([stock, undefined]);
  });

  it('hand out a stopped drill ahead of its turn, even to a full backend', async () => {
    const { drills, a, add } = await stores();
    await add();
    const stopped = await add();
    await drills.requestStop(stopped, STOP);
    await drills.requestStop(stopped, { ...STOP, message: 'Again.' });
    expect(await a.claim({ hasRoom: false })).toMatchObject({
      drill: { id: stopped, stopRequested: true },
      stopRequest: STOP,
    });
    expect(await a.claim({ hasRoom: false })).toBeUndefined();
  });

  it('give up a lease only while its heartbeat stands still, and then shut its holder out', async () => {
    const { drills, a, b, add } = await stores();
    const id = await add();
    const { drill } = await a.claim(ROOM);
    const [before] = await b.active();
    await a.renew([id]);
    expect(await b.takeOver(before)).toBeUndefined();
    const [still] = await b.active();
    expect(await b.takeOver(still)).toEqual(drill);
    await expect(
      a.save(drill, { samples: [{ sequence: 1 }], milestones: [] }),
    ).rejects.toThrow(LeaseLostError);
    expect(await drills.samples(id, 0)).toEqual([]);
  });

  it('accept the same close again, since its reply may have been lost, and no other write', async () => {
    const { drills, a, b, add, finish } = await stores();
    await add();
    const { drill } = await a.claim(ROOM);
    await finish(a, drill);
    await expect(finish(a, drill)).resolves.toBeUndefined();
    await expect(finish(b, drill)).rejects.toThrow(LeaseLostError);
    await finish(a, drill, { endedAt: daysAgo(1) });
    expect(await drills.report(drill.id)).toMatchObject({
      endedAt: NOW.toISOString(),
    });
    await expect(a.save(drill, NOTHING_ELSE)).rejects.toThrow(LeaseLostError);
  });

  it('start one drill for a repeated key, and bound the queue', async () => {
    const { add } = await stores();
    const ids = await Promise.all(
      [1, 2, 3].map(() => add('web', { idempotencyKey: 'k' })),
    );
    expect(new Set(ids).size).toBe(1);
    await expect(add('web', { maxActive: 1 })).rejects.toMatchObject({
      name: 'QueueFullError',
      statusCode: 429,
    });
  });

  it('stop every drill and admit none during Stop all', async () => {
    const { safety, a, add } = await stores();
    await add();
    await safety.stopAll({ by: 'bob', at: STOP.at }, STOP);
    expect(await a.active()).toMatchObject([{ stopRequest: STOP }]);
    await expect(add()).rejects.toThrow(/bob stopped all drills/);
    await safety.liftHalt();
    await expect(add()).resolves.toBeDefined();
  });

  it('lock a target from an unconfirmed end until it is released', async () => {
    const { drills, safety, a, add, finish } = await stores();
    const id = await add();
    const { drill } = await a.claim(ROOM);
    const stuck = withInjection(drill, 'stuck');
    await a.save(stuck, NOTHING_ELSE);
    expect(await safety.locks()).toEqual([]);
    await finish(a, stuck);
    expect(await safety.locks()).toMatchObject([
      {
        drillId: id,
        service: 'checkout',
        environment: 'test',
        remedy: 'Delete it.',
      },
    ]);
    const release = () =>
      drills.amend(id, { type: 'lock-released', by: 'root' }, STOP.at);
    expect([await release(), await release(), await safety.locks()]).toEqual([
      true,
      false,
      [],
    ]);
  });

  it('give each follower every entry of its types once, in order, although it fails or runs on several backends', async () => {
    const { knex, a, add } = await stores();
    const ids = [];
    for (const service of ['web', 'stock', 'payment']) {
      ids.push(await add(service));
      await endNextDrill(a, ended);
    }
    const [stored, told] = [[], []];
    let isDown = true;
    const follower = {
      name: 'test',
      types: ['done'],
      async store({ drill }) {
        if (isDown && drill.id === ids[1]) throw new Error('It is down.');
        stored.push(drill.id);
      },
      react: entries => void told.push(...entries.map(({ drill }) => drill.id)),
    };
    const backends = await Promise.all(
      [1, 2, 3].map(() => quietLog(knex).follow(follower)),
    );
    await expect(backends[0]()).rejects.toThrow('It is down.');
    expect([stored, told]).toEqual([[ids[0]], [ids[0]]]);
    isDown = false;
    await Promise.all(backends.map(catchUp => catchUp()));
    expect([stored, told.toSorted()]).toEqual([ids, ids.toSorted()]);
  });

  it('free the reach of a drill that waits for its diagnosis, and show its verdict with it', async () => {
    const { drills, a, b, add } = await stores();
    const [first, second] = [await add(), await add()];
    const { drill } = await a.claim(ROOM);
    const diagnosisInput = { endedAt: NOW.getTime() / 1000 };
    await a.save(
      {
        ...ended(drill),
        activity: 'diagnosing',
        stage: 'recovery',
        endedAt: null,
      },
      { ...NOTHING_ELSE, diagnosisInput },
    );
    expect((await b.claim(ROOM)).drill.id).toBe(second);
    expect(await drills.report(first)).toMatchObject({
      stage: 'recovery',
      verdict: null,
    });
    expect(await drills.awaitingDiagnosis(NOW)).toEqual([first]);
    expect(await drills.diagnosisInput(first)).toEqual(diagnosisInput);
    const diagnose = note =>
      drills.amend(first, { type: 'diagnosed', notes: [note] }, STOP.at);
    expect([await diagnose('One.'), await diagnose('Two.')]).toEqual([
      true,
      false,
    ]);
    expect(await drills.report(first)).toMatchObject({
      stage: 'done',
      verdict: 'inconclusive',
      notes: ['One.'],
    });
    expect(await drills.awaitingDiagnosis(NOW)).toEqual([]);
  });

  it('list by target, by reach and by page', async () => {
    const { drills, add } = await stores();
    const [checkout, reports] = [await add(), await add('reports')];
    const ids = async filter =>
      (await drills.list({ limit: 10, offset: 0, ...filter })).items.map(
        ({ id }) => id,
      );
    expect(await ids({ entityRef: 'component:default/reports' })).toEqual([
      reports,
    ]);
    expect(
      await ids({ reaching: 'component:default/web', active: true }),
    ).toEqual([checkout]);
    expect(await ids({ active: false })).toEqual([]);
    expect(await drills.list({ limit: 1, offset: 1 })).toMatchObject({
      total: 2,
      items: [{ id: checkout }],
    });
  });

  it('bound a year of daily drills, keeping reports longer than samples and locks for good', async () => {
    const { knex, drills, a, add, finish } = await stores();
    for (let age = 364; age >= 0; age--) {
      await add();
      const { drill } = await a.claim(ROOM);
      await finish(
        a,
        withInjection(drill, age === 364 ? 'stuck' : 'removed'),
        { endedAt: daysAgo(age + 0.5) },
        [{ sequence: 1 }],
      );
    }
    await drills.prune(NOW, { sampleDays: 30, reportDays: 200 });
    const count = async table => (await knex(table).select()).length;
    expect([
      await count('drills'),
      await count('drill_reach'),
      await count('drill_samples'),
    ]).toEqual([201, 804, 31]);
  });

  it('migrate down and up again, unless that would lose a drill', async () => {
    const { knex, drills, add } = await stores();
    const id = await add();
    await expect(knex.migrate.rollback(MIGRATIONS, true)).rejects.toThrow(
      /restore a backup/,
    );
    expect(await drills.report(id)).toMatchObject({ stage: 'queued' });
    await knex('drills').delete();
    await knex.migrate.rollback(MIGRATIONS, true);
    expect(await knex.schema.hasTable('drills')).toBe(false);
    await knex.migrate.latest(MIGRATIONS);
    await expect(add()).resolves.toBeDefined();
  });
});
