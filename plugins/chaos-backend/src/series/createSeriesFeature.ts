import { SchedulerService } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { Audit } from '../access/Audit';
import { Handlers } from '../api/Handlers';
import { DrillService } from '../drills/DrillService';
import { DrillWorker } from '../drills/DrillWorker';
import { DrillLog } from '../drills/store/DrillLog';
import { DrillStore } from '../drills/store/DrillStore';
import { Settings } from '../platform/readSettings';
import { SeriesPlanning } from './planSeries';
import { SeriesDriver } from './SeriesDriver';
import { seriesHandlers } from './seriesHandlers';
import { SeriesService } from './SeriesService';
import { SeriesStore } from './SeriesStore';

const DAY_MS = 86_400_000;

export interface SeriesFeatureOptions extends SeriesPlanning {
  knex: Knex;
  scheduler: SchedulerService;
  audit: Audit;
  drills: DrillService;
  worker: DrillWorker;
  log: DrillLog;
  limits: Settings['limits'];
}

export interface SeriesFeature {
  handlers: Handlers<'series'>;
  store: SeriesStore;
  driver: SeriesDriver;
}

/** Series of drills: their routes, and the timer that carries them on. */
export async function createSeriesFeature(
  options: SeriesFeatureOptions,
): Promise<SeriesFeature> {
  const { knex, scheduler, limits, context } = options;
  const store = new SeriesStore(knex, limits.queuedDrills);
  const driver = new SeriesDriver({
    ...options,
    store,
    reports: new DrillStore(knex),
  });
  // Spares the next drill the wait for the timer.
  await options.log.follow({
    name: 'series',
    types: ['done'],
    async react(entries) {
      if (entries.some(({ drill }) => drill.stopReason?.kind !== 'shutdown'))
        await driver.advanceAll();
    },
  });
  await scheduler.scheduleTask({
    id: 'chaos-series',
    // On every backend, so that one which dies holding the task delays nothing.
    scope: 'local',
    frequency: { seconds: 5 },
    timeout: { minutes: 2 },
    fn: () => driver.advanceAll(),
  });
  await scheduler.scheduleTask({
    id: 'chaos-series-retention',
    frequency: { hours: 6 },
    timeout: { minutes: 10 },
    fn: () =>
      store.prune(
        new Date(
          context.clock.now() - limits.reportDays * DAY_MS,
        ).toISOString(),
      ),
  });
  return {
    store,
    driver,
    handlers: seriesHandlers(
      new SeriesService({ ...options, store, driver }),
      store,
    ),
  };
}
