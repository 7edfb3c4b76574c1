import { AuthService, SchedulerService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Handlers } from '../api/Handlers';
import { Authority } from './Authority';
import { blackoutHandlers } from './blackouts/blackoutHandlers';
import { BlackoutStore } from './blackouts/BlackoutStore';
import { runDueSchedules } from './firing/runDueSchedules';
import { ScheduleDependencies, ScheduleParts } from './ScheduleParts';
import { scheduleHandlers } from './scheduleHandlers';
import { FiringStore } from './store/FiringStore';
import { ScheduleStore } from './store/ScheduleStore';

/** Schedules and blackouts: their routes, and the task that fires them. */
export async function createSchedulesFeature(
  options: ScheduleDependencies & {
    scheduler: SchedulerService;
    catalog: CatalogService;
    auth: AuthService;
  },
): Promise<{ handlers: Handlers<'schedules' | 'blackouts'> }> {
  const { knex, scheduler } = options;
  const parts: ScheduleParts = {
    ...options,
    authority: new Authority(options),
    schedules: new ScheduleStore(knex),
    firings: new FiringStore(knex),
    blackouts: new BlackoutStore(knex),
  };
  let wasHalted = false;
  await scheduler.scheduleTask({
    id: 'chaos-schedules',
    // Every backend fires, so that one which dies holding the task costs no slot.
    scope: 'local',
    frequency: { seconds: 2 },
    timeout: { minutes: 10 },
    async fn(signal) {
      // Noticed here, so that Stop all never waits for a schedule's row.
      const isHalted = !!(await parts.safety.halt());
      if (isHalted !== wasHalted) await parts.schedules.forgetPreviews();
      wasHalted = isHalted;
      await runDueSchedules(parts, signal);
    },
  });
  return {
    handlers: { ...scheduleHandlers(parts), ...blackoutHandlers(parts) },
  };
}
