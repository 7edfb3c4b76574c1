import { RunDrillsOptions } from '../drills/runDrills';
import { DrillStore } from '../drills/store/DrillStore';
import { Diagnoser } from './Diagnoser';
import { ExportStore } from './ExportStore';

/** Has each drill diagnosed as soon as it has given up its reach, or later if its backend died. */
export async function diagnoseDrills(
  options: Pick<
    RunDrillsOptions,
    'knex' | 'scheduler' | 'lifecycle' | 'context' | 'log'
  >,
): Promise<void> {
  const { knex, scheduler, lifecycle, context, log } = options;
  const diagnoser = new Diagnoser(new DrillStore(knex), {
    ...context,
    exports: new ExportStore(knex),
    onEnd: () => log.catchUp(),
  });
  await log.follow({
    name: 'diagnosis',
    types: ['diagnosing'],
    react: entries => entries.forEach(({ drill }) => diagnoser.start(drill.id)),
  });
  await scheduler.scheduleTask({
    id: 'chaos-diagnosis',
    scope: 'local',
    frequency: { seconds: 15 },
    timeout: { minutes: 1 },
    fn: () => diagnoser.resumeAbandoned(),
  });
  lifecycle.addBeforeShutdownHook(() => diagnoser.shutDown());
}
