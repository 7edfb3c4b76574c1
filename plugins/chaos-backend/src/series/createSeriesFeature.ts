import { SchedulerService } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { Handlers } from '../api/Handlers';
import { DrillListener } from '../drills/DrillContext';
import { DrillService } from '../drills/DrillService';
import { DrillWorker } from '../drills/DrillWorker';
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
  access: Access;
  audit: Audit;
  drills: DrillService;
  worker: DrillWorker;
  limits: Settings['limits'];
}

export interface SeriesFeature {
  handlers: Handlers<'series'>;
  store: SeriesStore;
  driver: SeriesDriver;
  /** Spares the next drill the wait for the timer. */
  onDrillEnd: DrillListener;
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
    onDrillEnd: async ({ stopReason }) =>
      stopReason?.kind === 'shutdown' ? undefined : driver.advanceAll(),
  };
}
