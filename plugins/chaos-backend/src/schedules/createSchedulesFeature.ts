import { AuthService, SchedulerService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Router } from 'express';
import { Authority } from './Authority';
import { blackoutRouter } from './blackouts/blackoutRouter';
import { BlackoutStore } from './blackouts/BlackoutStore';
import { runDueSchedules } from './firing/runDueSchedules';
import { ScheduleDependencies, ScheduleParts } from './ScheduleParts';
import { scheduleRouter } from './scheduleRouter';
import { FiringStore } from './store/FiringStore';
import { ScheduleStore } from './store/ScheduleStore';

/** Schedules and blackouts: their routes, and the task that fires them. */
export async function createSchedulesFeature(
  options: ScheduleDependencies & {
    scheduler: SchedulerService;
    catalog: CatalogService;
    auth: AuthService;
  },
): Promise<{ router: Router }> {
  const { knex, scheduler } = options;
  const parts: ScheduleParts = {
    ...options,
    authority: new Authority(options),
    schedules: new ScheduleStore(knex),
    firings: new FiringStore(knex),
    blackouts: new BlackoutStore(knex),
  };
  await scheduler.scheduleTask({
    id: 'chaos-schedules',
    // Every backend fires, so that one which dies holding the task costs no slot.
    scope: 'local',
    frequency: { seconds: 2 },
    timeout: { minutes: 10 },
    fn: signal => runDueSchedules(parts, signal),
  });
  return { router: Router().use(scheduleRouter(parts), blackoutRouter(parts)) };
}
