import { systemClock } from '@faultline/connectors';
import { Knex } from 'knex';
import { Access } from './access/Access';
import { Audit } from './access/Audit';
import { NarrowingStore } from './constraints/NarrowingStore';
import { DrillLog } from './drills/store/DrillLog';
import { DrillStore } from './drills/store/DrillStore';
import { SafetyStore } from './drills/store/SafetyStore';
import { Environments } from './environments/ConfiguredEnvironment';
import { createEnvironments } from './environments/createEnvironments';
import { Notifier } from './notifications/Notifier';
import { migrate, requireSupportedDatabase } from './platform/migrate';
import { ProviderRegistry } from './platform/ProviderRegistry';
import { readSettings, Settings } from './platform/readSettings';
import { DrillContext } from './preflight/DrillContext';
import { ScheduleStore } from './schedules/store/ScheduleStore';
import { Services } from './services';
import { CorrectionStore } from './signals/CorrectionStore';
import { moveBuiltInSources } from './topology/builtInSources';

/** What every feature may be given. Each names, in its options, the part that it uses. */
export interface Foundation extends Services {
  knex: Knex;
  settings: Settings;
  environments: Environments;
  context: DrillContext & { settings: Settings };
  store: DrillStore;
  safety: SafetyStore;
  narrowings: NarrowingStore;
  corrections: CorrectionStore;
  audit: Audit;
  access: Access;
  notifier: Notifier;
  log: DrillLog;
}

/** Reads the configuration and migrates the database. It starts nothing. */
export async function createFoundation(
  services: Services,
  providers: ProviderRegistry,
): Promise<Foundation> {
  const { analysis, config, database, logger } = services;
  const clock = systemClock;
  moveBuiltInSources(providers, analysis);
  const settings = await readSettings(config);
  const environments = await createEnvironments(config, providers, logger);
  const knex = await database.getClient();
  requireSupportedDatabase(knex);
  if (!database.migrations?.skip) await migrate(knex);

  const store = new DrillStore(knex);
  const shared = {
    settings,
    environments,
    safety: new SafetyStore(knex),
    narrowings: new NarrowingStore(knex),
    corrections: new CorrectionStore(knex),
  };
  const audit = new Audit(services.auditor, logger);
  const notifier = new Notifier({
    ...services,
    clock,
    gauges: {
      activeDrills: () => store.activeCount(),
      lockedTargets: async () => (await shared.safety.locks()).length,
      pausedSchedules: () => new ScheduleStore(knex).pausedCount(),
    },
  });
  return {
    ...services,
    ...shared,
    knex,
    store,
    audit,
    notifier,
    context: {
      ...shared,
      analysis,
      clock,
      logger,
      portalUrl: config.getOptionalString('backend.baseUrl'),
    },
    access: new Access({ ...services, audit, settings }),
    log: new DrillLog(knex, {
      clock,
      logger,
      onFollowed: () => notifier.signal(),
    }),
  };
}
