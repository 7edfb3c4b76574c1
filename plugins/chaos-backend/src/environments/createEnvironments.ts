import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { AlertmanagerSilences, systemClock } from '@faultline/connectors';
import { z } from 'zod';
import { groupRefSchema } from '../platform/groupRef';
import {
  createTelemetrySources,
  rulesSectionOf,
} from '../telemetry/createTelemetrySources';
import { ProviderRegistry } from '../platform/ProviderRegistry';
import { parseSection } from '../platform/readSettings';
import { CombinedSignalSource } from '../signals/CombinedSignalSource';
import { signalSections } from '../signals/signalSections';
import { ConfiguredEnvironment, Environments } from './ConfiguredEnvironment';

const ownersSchema = z
  .array(
    z.strictObject({
      namespace: z.string(),
      workload: z.string().optional(),
      owner: groupRefSchema,
    }),
  )
  .default([]);

function pick<T>(
  choices: ReadonlyMap<string, T>,
  key: string,
  path: string,
): T {
  const choice = choices.get(key);
  if (choice) return choice;
  throw new Error(
    `Invalid configuration at ${path}: "${key}" is not one of: ${
      [...choices.keys()].join(', ') || '(none)'
    }. Correct it, or add the backend module that provides it.`,
  );
}

async function createEnvironment(
  name: string,
  config: Config,
  providers: ProviderRegistry,
  logger: LoggerService,
): Promise<ConfiguredEnvironment> {
  const path = `chaos.environments.${name}`;
  const environment = await pick(
    providers.environments,
    config.getString('type'),
    `${path}.type`,
  ).create({ name, config, logger });
  const runnersConfig = config.getOptionalConfig('runners');
  runnersConfig
    ?.keys()
    .forEach(key => pick(providers.runners, key, `${path}.runners`));
  const runners = [...providers.runners.values()]
    .sort((a, b) => b.priority - a.priority)
    .flatMap(
      provider =>
        provider.create({
          name,
          environment,
          logger,
          config: runnersConfig?.getOptionalConfig(provider.name),
        }) ?? [],
    );
  const defaultRunner = config.getOptionalString('runner');
  if (defaultRunner)
    pick(
      new Map(runners.map(runner => [runner.name, runner])),
      defaultRunner,
      `${path}.runner`,
    );
  const sources = signalSections(config).map(section =>
    pick(
      providers.signalSources,
      section.getString('type'),
      `${path}.signals.type`,
    ).create({ name, config: section, logger, environment }),
  );
  const alertmanager = config.getOptionalConfig('alertmanager');
  return {
    environment,
    runners,
    defaultRunner,
    signals:
      sources.length > 1
        ? new CombinedSignalSource(sources, systemClock)
        : sources[0],
    silences:
      alertmanager &&
      AlertmanagerSilences.fromConfig(alertmanager, rulesSectionOf(config)),
    telemetry: createTelemetrySources(
      config,
      environment,
      providers.traceSources,
      logger,
    ),
    owners: parseSection(
      ownersSchema,
      `${path}.owners`,
      config.getOptional('owners'),
    ),
  };
}

/** Builds `chaos.environments`, in the configuration's order. It contacts nothing. */
export async function createEnvironments(
  rootConfig: Config,
  providers: ProviderRegistry,
  logger: LoggerService,
): Promise<Environments> {
  const section = rootConfig.getOptionalConfig('chaos.environments');
  const environments = new Map<string, ConfiguredEnvironment>();
  for (const name of section?.keys() ?? []) {
    environments.set(
      name,
      await createEnvironment(
        name,
        section!.getConfig(name),
        providers,
        logger.child({ environment: name }),
      ),
    );
  }
  return environments;
}
