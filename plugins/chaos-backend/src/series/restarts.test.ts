import { randomUUID } from 'node:crypto';
import { InputError } from '@backstage/errors';
import { isoNow, systemClock } from '@faultline/connectors';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import {
  ended,
  endNextDrill,
  quietLog,
  withInjection,
} from '../__testUtils__/drillWith';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';
import { newDrill } from '../drills/state/Drill';
import { DrillStore } from '../drills/store/DrillStore';
import { LeaseStore } from '../drills/store/LeaseStore';
import { SafetyStore } from '../drills/store/SafetyStore';
import { learnFrom } from '../findings/DrillHistory';
import { Departures } from '../findings/Departures';
import { EvidenceStore } from '../findings/EvidenceStore';
import { FindingStore } from '../findings/FindingStore';
import { StaticChecks } from '../findings/StaticChecks';
import { SeriesDriver } from './SeriesDriver';
import { SeriesStore } from './SeriesStore';

const OWNER = 'group:default/team-a';
const PLAN = {
  kind: 'dependencies',
  experiments: ['payment', 'stock'].map(dependency =>
    experimentWith({ target: { dependency } }),
  ),
  skipped: [],
};
const FAILED = { verdict: 'failed', figures: { hypothesisHeld: false } };

// Each backend is new, and finds only what the database holds.
describeDatabases('across restarts and replicas', open => {
  let knex;
  let now;
  let owner;
  let refusal;
  const clock = { now: () => now };
  const store = () => new SeriesStore(knex, 100);
  const draft = async (_, experiment) => {
    if (refusal) throw refusal;
    return newDrill(specOf(experiment), {
      id: randomUUID(),
      startedBy: 'ann',
      createdAt: isoNow(clock),
    });
  };
  const backend = () =>
    new SeriesDriver({
      context: { clock, logger: { warn() {} } },
      store: store(),
      reports: new DrillStore(knex),
      drills: { create: draft },
      experiments: {
        targetsOf: async ({ target }) => [{ id: target.service, owner }],
      },
      worker: { wake() {} },
      audit: { async record() {} },
    });
  const onReplicas = action => Promise.all([1, 2, 3, 4].map(action));
  const drillCount = async () => (await knex('drills').pluck('id')).length;

  async function endDrill({ status = 'removed', ...changes } = {}) {
    now += 1000;
    await endNextDrill(new LeaseStore(knex, 'a'), drill =>
      ended(withInjection(drill, status), {
        verdict: 'passed',
        endedAt: isoNow(clock),
        ...changes,
      }),
    );
  }
  async function begin() {
    const series = {
      id: randomUUID(),
      title: 'All',
      entityRef: 'component:default/checkout',
      environment: 'test',
      state: 'running',
      createdAt: isoNow(clock),
      endedAt: null,
      plan: PLAN,
      steps: [],
    };
    await store().add(series, { checkout: OWNER });
    const advance = async () => {
      await onReplicas(() => backend().advanceAll());
      return (await store().get(series.id)).series;
    };
    await advance();
    return advance;
  }

  beforeAll(async () => {
    knex = await open();
  });
  beforeEach(async () => {
    [now, owner, refusal] = [
      Date.parse('2026-06-01T00:00:00Z'),
      OWNER,
      undefined,
    ];
    for (const table of [
      'series',
      'learned_drills',
      'drill_reach',
      'drills',
      'findings',
    ])
      await knex(table).delete();
  });

  it('a series queues each drill once, and concludes', async () => {
    const advance = await begin();
    for (const [index, held] of [false, true].entries()) {
      await advance();
      expect(await drillCount()).toBe(index + 1);
      await endDrill({ figures: { edges: [{ held }] } });
    }
    expect(await advance()).toMatchObject({
      state: 'finished',
      summary: 'It fails without: payment. It survives without: stock.',
    });
    expect(await drillCount()).toBe(2);
  });

  it('a series repeats a drill that a restart ended before its fault, but never one that injected', async () => {
    const advance = await begin();
    const interrupted = {
      verdict: 'aborted',
      stopReason: { kind: 'interrupted', message: 'It died.' },
    };
    await endDrill({ ...interrupted, injections: [] });
    expect((await advance()).steps).toMatchObject([
      { title: 'Cut checkout off from payment', verdict: null },
    ]);
    await endDrill(interrupted);
    expect((await advance()).steps).toMatchObject([
      { verdict: 'aborted' },
      { title: 'Cut checkout off from stock' },
    ]);
  });

  it.each([
    [
      'stopped all',
      {},
      async () => {
        await new SafetyStore(knex).stopAll(
          {},
          { message: 'Bob stopped all drills.' },
        );
        await new SafetyStore(knex).liftHalt();
      },
    ],
    [
      'Somebody stopped',
      { stopReason: { kind: 'guard' } },
      () => knex('drills').update({ stop_request: '{}' }),
    ],
    ['another owner', {}, () => (owner = 'group:default/team-b')],
    ['more than an hour', {}, () => (now += 2 * 3_600_000)],
    ['may still be there', { status: 'stuck' }, () => {}],
    [
      'not seen to recover',
      { figures: { recovery: { recovered: false } } },
      () => {},
    ],
  ])('a series ends between drills: %s', async (summary, ending, meanwhile) => {
    const advance = await begin();
    await endDrill(ending);
    await meanwhile();
    expect(await advance()).toMatchObject({
      state: 'stopped',
      summary: expect.stringContaining(summary),
    });
    expect(await drillCount()).toBe(1);
  });

  it('a series waits out an outage, and records a step that is no longer allowed', async () => {
    const advance = await begin();
    await endDrill();
    refusal = new Error('The catalog is down');
    expect((await advance()).state).toBe('running');
    refusal = new InputError('checkout does not depend on stock.');
    expect(await advance()).toMatchObject({
      state: 'finished',
      steps: [{ verdict: 'passed' }, { verdict: 'refused' }],
    });
  });

  it('a static finding closes once its environment has left the configuration', async () => {
    const findings = new FindingStore(knex, clock);
    const service = { id: 'cart', entityRef: 'component:default/cart' };
    const find = async () => ({ desiredReplicas: 1, replicas: [], traits: {} });
    const standingAfterCheckIn = async name => {
      await new StaticChecks(
        findings,
        new EvidenceStore(knex),
        new Departures({ knex }),
        {
          clock: systemClock,
          environments: new Map([[name, { environment: { find } }]]),
        },
      ).check(service);
      const standing = await findings.standing(service.entityRef);
      return standing.map(({ environment }) => environment);
    };
    expect(await standingAfterCheckIn('test')).toEqual(['test']);
    expect(await standingAfterCheckIn('staging')).toEqual(['staging']);
  });

  it('findings take in each drill once and in order, and an acceptance runs out', async () => {
    const findings = new FindingStore(knex, clock);
    const list = status => findings.list({ status, limit: 10, offset: 0 });
    const runUnheard = async (...endings) => {
      for (const ending of endings) {
        await new DrillStore(knex).add(await draft({}, experimentWith()), {
          maxActive: 1,
        });
        await endDrill(ending);
      }
      const learned = [];
      await onReplicas(async () => {
        const log = quietLog(knex);
        const react = entries => void learned.push(...entries);
        await (
          await log.follow({
            name: 'findings',
            types: ['done'],
            store: learnFrom,
            react,
          })
        )();
      });
      return learned;
    };
    expect(await runUnheard(FAILED, {}, FAILED, FAILED)).toHaveLength(4);
    const { items } = await list('open');
    expect(items).toMatchObject([{ timesSeen: 2, owner: OWNER }]);

    await findings.setAcceptance(items[0].id, { until: '2026-06-02' });
    await runUnheard(FAILED);
    now = Date.parse('2026-06-02T23:00:00Z');
    expect((await list('accepted')).items).toMatchObject([
      { status: 'accepted', timesSeen: 3 },
    ]);
    now = Date.parse('2026-06-03T00:00:00Z');
    await findings.saveChecks([], {
      entityRef: items[0].entityRef,
      owner: 'group:default/team-b',
    });
    expect(await list('open')).toMatchObject({
      items: [{ status: 'open' }],
      counts: { open: 1, accepted: 0 },
    });
    expect(await findings.owners({ status: 'open' }, () => undefined)).toEqual([
      { value: 'group:default/team-b', count: 1 },
    ]);

    await findings.setAcceptance(items[0].id, { until: '2026-07-01' });
    await runUnheard({}, FAILED);
    expect((await list()).items).toMatchObject([
      { status: 'open', acceptance: undefined },
    ]);
  });
});
