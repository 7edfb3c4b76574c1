import { Config } from '@backstage/config';
import { configError } from '@faultline/connectors/http';
import { Page, readMetricsPages } from './readMetricsPages';

export interface HostedReplica {
  name: string;
  url: URL;
}

/** A service at configured addresses. */
export interface HostedService {
  id: string;
  url: URL;
  grpcUrl?: URL;
  owner?: string;
  readinessPath?: string;
  versionPath?: string;
  metricsPages: Page[];
  replicas: HostedReplica[];
  replicasUnknown: boolean;
  hostNames: string[];
}

function readUrl(config: Config, key = 'url'): URL {
  const url = URL.parse(config.getString(key));
  const isUsable =
    url?.protocol === 'tcp:' ? url.port : /^https?:$/.test(url?.protocol ?? '');
  if (!url || !isUsable)
    throw configError(
      config,
      key,
      'must start with http:// or https://, or be tcp://host:port',
    );
  if (url.username || url.password || url.search || url.hash)
    throw configError(config, key, 'must hold no credentials or query');
  return url;
}

function readService(config: Config, environment: Config): HostedService {
  const id = config.getString('service');
  const url = readUrl(config);
  const replicas = config.getOptionalConfigArray('replicas')?.map(replica => ({
    name: replica.getString('name'),
    url: readUrl(replica),
  })) ?? [{ name: id, url }];
  const names = new Set(replicas.map(({ name }) => name));
  if (names.size === 0 || names.size < replicas.length)
    throw configError(
      config,
      'replicas',
      'must list one or more, each under its own name',
    );

  const speaksHttp = replicas.every(replica => replica.url.protocol !== 'tcp:');
  const readPath = (key: string): string | undefined => {
    const path = config.getOptionalString(key);
    if (!path || (path.startsWith('/') && speaksHttp)) return path;
    throw configError(
      config,
      key,
      'must start with a slash, and needs an http or https url',
    );
  };

  const hostNames = [
    ...[url, ...replicas.map(replica => replica.url)].map(
      ({ hostname }) => hostname,
    ),
    ...(config.getOptionalStringArray('hostNames') ?? []),
  ];
  return {
    id,
    url,
    grpcUrl: config.has('grpcUrl') ? readUrl(config, 'grpcUrl') : undefined,
    owner: config.getOptionalString('owner'),
    readinessPath: readPath('readinessPath'),
    versionPath: readPath('versionPath'),
    metricsPages: readMetricsPages(environment, id),
    replicas,
    replicasUnknown: !config.has('replicas'),
    hostNames: [...new Set(hostNames)],
  };
}

/** Reads an environment's `services`, by id. */
export function readHostedServices(config: Config): Map<string, HostedService> {
  const services = new Map<string, HostedService>();
  for (const section of config.getConfigArray('services')) {
    const service = readService(section, config);
    if (services.has(service.id))
      throw configError(section, 'service', 'is listed twice');
    services.set(service.id, service);
  }
  return services;
}
