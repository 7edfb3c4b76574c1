import { Config } from '@backstage/config';
import { EnvironmentProvider } from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import {
  backstageCluster,
  BackstageOptions,
} from '../backstage/backstageCluster';
import { CatalogAccess } from '../backstage/catalogClusters';
import { Cluster, inClusterSource, kubeconfigSource } from '../cluster';
import { JobSettings, jobSettingsSchema } from '../load/JobSettings';
import { KubernetesEnvironment } from './KubernetesEnvironment';

const NAMESPACE_NAME = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

function readCluster(
  config: Config,
  backstage: Omit<BackstageOptions, 'name'>,
): Promise<Cluster> {
  const kubeconfig = config.getOptionalString('cluster.kubeconfig');
  const name = config.getOptionalString('cluster.name');
  const inCluster = config.getOptionalBoolean('cluster.inCluster');
  if ([kubeconfig, name, inCluster].filter(Boolean).length !== 1) {
    throw new Error(
      'Give exactly one of "kubeconfig" with "context", "inCluster: true" and "name".',
    );
  }
  const token = config.getOptionalString('cluster.token');
  const host = config.getOptionalString('cluster.host');
  if (name) return backstageCluster({ ...backstage, name, token, host });
  if (token) throw new Error('"token" goes only with "name".');
  return Cluster.from(
    kubeconfig
      ? kubeconfigSource(kubeconfig, config.getString('cluster.context'))
      : inClusterSource,
  );
}

function readNamespaces(config: Config): string[] {
  const namespaces = config.getStringArray('namespaces');
  if (namespaces.length === 0) throw new Error('Name at least one namespace.');
  const invalid = namespaces.find(namespace => !NAMESPACE_NAME.test(namespace));
  if (invalid) throw new Error(`"${invalid}" is not the name of a namespace.`);
  return [...new Set(namespaces)];
}

function readLoadUrls(config: Config): Map<string, string> {
  const entries = Object.entries(
    config.getOptionalConfig('load.urls')?.get<object>() ?? {},
  );
  for (const [service, url] of entries) {
    if (!/^https?:\/\//.test(url) || !URL.canParse(url))
      throw new Error(`The URL of "${service}" is not an http or https URL.`);
  }
  return new Map(entries);
}

function readLoadJob(config: Config): JobSettings {
  const { data, error } = jobSettingsSchema.safeParse(
    config.getOptional('load.job') ?? {},
  );
  if (error) throw new Error(z.prettifyError(error));
  return data;
}

export function kubernetesEnvironmentProvider(
  rootConfig: Config,
  catalog?: CatalogAccess,
): EnvironmentProvider {
  return {
    type: 'kubernetes',
    async create({ name, config, logger }) {
      async function read<T>(
        field: string,
        reader: (section: Config) => T | Promise<T>,
      ): Promise<T> {
        try {
          return await reader(config);
        } catch (error) {
          throw new Error(
            `Invalid chaos.environments.${name}.${field}: ${
              (error as Error).message
            }`,
          );
        }
      }
      return new KubernetesEnvironment({
        name,
        logger,
        namespaces: await read('namespaces', readNamespaces),
        toolboxImage: config.getOptionalString('toolboxImage'),
        forwardsLoad:
          config.getOptionalBoolean('load.portForward') &&
          !config.has('toolboxImage'),
        loadUrls: await read('load.urls', readLoadUrls),
        loadJob: await read('load.job', readLoadJob),
        cluster: await read('cluster', () =>
          readCluster(config, { config: rootConfig, logger, catalog }),
        ),
      });
    },
  };
}
