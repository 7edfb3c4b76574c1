import { Proposal } from '@faultline/plugin-chaos-common';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import {
  ended,
  endNextDrill,
  queuedDrill,
  quietLog,
} from '../__testUtils__/drillWith';
import { VirtualClock } from '../__testUtils__/simulation/VirtualClock';
import { NarrowingStore } from '../constraints/NarrowingStore';
import { CoverageStore } from '../coverage/CoverageStore';
import { DrillStore } from '../drills/store/DrillStore';
import { LeaseStore } from '../drills/store/LeaseStore';
import { ProposalStore } from './ProposalStore';
import { TokenBudget } from './TokenBudget';

describeDatabases("Planning's stores", open => {
  let knex: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    knex = await open();
  });

  it('let one of two simultaneous changes to limits through', async () => {
    const store = new NarrowingStore(knex);
    for (const revision of [0, 1]) {
      const saves = [1, 2].map(maxRps =>
        store.save('a', {
          narrowing: { workloads: { maxRps } },
          revision,
          updatedBy: 'ann',
          updatedAt: 'now',
        }),
      );
      const statuses = (await Promise.allSettled(saves)).map(
        ({ status }) => status,
      );
      expect([...statuses].sort()).toEqual(['fulfilled', 'rejected']);
      expect(await store.get('a')).toMatchObject({
        revision: revision + 1,
        narrowing: { workloads: { maxRps: statuses.indexOf('fulfilled') + 1 } },
      });
    }
  });

  it('keep simultaneous requests within the budget, which starts anew each day', async () => {
    const clock = new VirtualClock();
    const budget = new TokenBudget(knex, clock, 100);
    const granted = (
      await Promise.all([1, 2, 3, 4].map(() => budget.setAside(40)))
    ).filter(Boolean);
    expect(granted).toHaveLength(2);
    await granted[0]!(5);
    expect(await budget.status()).toEqual({ usedToday: 45, perDay: 100 });
    await clock.pass(86_400_000);
    expect(await budget.setAside(100)).toBeDefined();
  });

  it('keep the newest proposals, and the funnel of all', async () => {
    const store = new ProposalStore(knex);
    for (let seed = 0; seed < 22; seed++) {
      const attempts = [null, 'generated', 'accepted'].map(reached => ({
        proposer: 'model',
        reached,
      }));
      await store.add({ entityRef: 'a', seed, attempts } as Proposal);
    }
    const seeds = (await store.list('a')).map(({ seed }) => seed);
    expect([seeds.length, seeds[0]]).toEqual([20, 21]);
    expect(await store.funnel()).toEqual([
      {
        proposer: 'model',
        unanswered: 22,
        stages: {
          generated: 44,
          'well-formed': 22,
          compliant: 22,
          accepted: 22,
          usable: 0,
        },
      },
    ]);
  });

  it('count each drill that earned coverage once, for as long as its report is kept', async () => {
    const drills = new DrillStore(knex);
    for (const verdict of [
      'passed',
      'inconclusive',
      'failed',
      'refused',
      null,
    ] as const) {
      await drills.add(queuedDrill(), { maxActive: 9 });
      if (verdict)
        await endNextDrill(new LeaseStore(knex, 'a'), drill =>
          ended(drill, { verdict }),
        );
    }
    const store = await CoverageStore.create(knex, quietLog(knex));
    const cell = {
      id: expect.any(String),
      service: 'checkout',
      dependency: 'payment',
      fault: 'partition',
      profile: 'steady',
    };
    for (const found of await Promise.all([
      store.drillsOf(['checkout']),
      store.drillsOf(['checkout'], 'test'),
    ]))
      expect(found).toEqual([
        { ...cell, passed: true },
        { ...cell, passed: false },
      ]);
    await drills.prune(new Date('2027-01-01'), {
      sampleDays: 1,
      reportDays: 1,
    });
    expect(await store.drillsOf(['checkout'])).toEqual([]);
  });
});
