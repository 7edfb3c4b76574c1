import { randomUUID } from 'node:crypto';
import {
  RootLifecycleService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { Audit } from '../access/Audit';
import { Settings } from '../platform/readSettings';
import { DrillContext } from '../preflight/DrillContext';
import { DrillWorker } from './DrillWorker';
import { DrillLog } from './store/DrillLog';
import { DrillStore } from './store/DrillStore';
import { LeaseStore } from './store/LeaseStore';
import { SafetyStore } from './store/SafetyStore';
import { Sweeper } from './Sweeper';

export interface RunDrillsOptions {
  knex: Knex;
  scheduler: SchedulerService;
  lifecycle: RootLifecycleService;
  settings: Settings;
  context: DrillContext;
  audit: Audit;
  log: DrillLog;
}

/** Starts the sweeper, the log and the deletion of what is past its retention. Gives the worker, yet to be started. */
export async function runDrills(
  options: RunDrillsOptions,
): Promise<DrillWorker> {
  const {
    knex,
    scheduler,
    lifecycle,
    context,
    audit,
    log,
    settings: { limits },
  } = options;
  const [store, safety, leases] = [
    new DrillStore(knex),
    new SafetyStore(knex),
    new LeaseStore(knex, randomUUID()),
  ];
  const sweeper = new Sweeper({ ...context, leases, store, safety, audit });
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
  const worker = new DrillWorker(leases, context, {
    maxDrills: limits.drillsPerBackend,
    onRelease: () => log.catchUp(),
  });
  log.start();
  // Before the shutdown proper, which closes the database.
  lifecycle.addBeforeShutdownHook(async () => {
    await worker.shutDown();
    await log.shutDown();
  });
  return worker;
}
