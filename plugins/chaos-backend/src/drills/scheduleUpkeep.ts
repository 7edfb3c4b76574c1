import { SchedulerService } from '@backstage/backend-plugin-api';
import { Settings } from '../platform/readSettings';
import { DrillStore } from './store/DrillStore';
import { Sweeper } from './Sweeper';

/** Sweeps for leftovers, and deletes what is past its retention. */
export async function scheduleUpkeep(
  scheduler: SchedulerService,
  sweeper: Sweeper,
  store: DrillStore,
  limits: Settings['limits'],
): Promise<void> {
  await scheduler.scheduleTask({
    id: 'chaos-sweep',
    // Every backend sweeps, so that one which dies holding the task delays nothing.
    scope: 'local',
    frequency: { seconds: 10 },
    timeout: { minutes: 1 },
    fn: () => sweeper.sweep(),
  });
  await scheduler.scheduleTask({
    id: 'chaos-retention',
    frequency: { hours: 6 },
    timeout: { minutes: 10 },
    fn: () => store.prune(new Date(), limits),
  });
}
