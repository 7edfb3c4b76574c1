import { mockServices } from '@backstage/backend-test-utils';
import { systemClock } from '@faultline/connectors';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { directAnalysis } from '../__testUtils__/directAnalysis';
import { ended, NOTHING_ELSE, queuedDrill } from '../__testUtils__/drillWith';
import { DrillStore } from '../drills/store/DrillStore';
import { LeaseStore } from '../drills/store/LeaseStore';
import { Diagnoser } from './Diagnoser';

const diagnosisInput = {
  period: { start: 0, end: 20 },
  injectedAt: 10,
  endedAt: 30,
  metrics: [],
  services: [],
};

describeDatabases('the diagnoser', open => {
  it('ends a pass that lost its backend before a later failure of the same target', async () => {
    const knex = await open();
    const [store, leases] = [new DrillStore(knex), new LeaseStore(knex, 'a')];
    const ids: string[] = [];
    for (const verdict of ['passed', 'failed'] as const) {
      ids.push((await store.add(queuedDrill(), { maxActive: 1 })).id);
      const { drill } = (await leases.claim({ hasRoom: true }))!;
      await leases.save(
        ended(drill, {
          verdict,
          activity: 'diagnosing',
          stage: 'recovery',
          endedAt: null,
        }),
        { ...NOTHING_ELSE, diagnosisInput },
      );
    }

    const { promise: failureEnded, resolve } = Promise.withResolvers<void>();
    const diagnoser = new Diagnoser(store, {
      analysis: directAnalysis,
      clock: systemClock,
      environments: new Map(),
      exports: { save: async () => {} },
      logger: mockServices.logger.mock(),
      onEnd: async () => (await store.report(ids[1])).endedAt && resolve(),
    });
    diagnoser.start(ids[1]);
    await failureEnded;
    await diagnoser.shutDown();
    expect(
      await knex('drill_events').orderBy('position').pluck('drill_id'),
    ).toEqual(ids);
  });
});
