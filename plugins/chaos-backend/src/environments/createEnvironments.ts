import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { signalSections, systemClock } from '@faultline/connectors';
import { groupRefSchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { createTelemetrySources } from '../telemetry/createTelemetrySources';
import { pick, ProviderRegistry } from '../platform/ProviderRegistry';
import { parseSection } from '../platform/readSettings';
import { CombinedSignalSource } from '../signals/CombinedSignalSource';
import { ConfiguredEnvironment, Environments } from './ConfiguredEnvironment';
import { withLoad } from './withLoad';

const ownersSchema = z
  .array(
    z.strictObject({
      namespace: z.string(),
      workload: z.string().optional(),
      owner: groupRefSchema,
    }),
  )
  .default([]);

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
  const loadType = config.getOptionalString('load.type');
  const load =
    loadType &&
    pick(providers.loads, loadType, `${path}.load.type`).create({
      name,
      config: config.getConfig('load'),
      logger,
      environment,
    });
  return {
    environment: load ? withLoad(environment, load) : environment,
    runners,
    defaultRunner,
    signals:
      sources.length > 1
        ? new CombinedSignalSource(sources, systemClock)
        : sources[0],
    ...createTelemetrySources({ name, config, logger, environment }, providers),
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
