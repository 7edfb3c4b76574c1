import { Config } from '@backstage/config';
import { AUTH_PROVIDER, KnownCluster } from './KnownCluster';

const AUTH_KEYS = {
  authProvider: AUTH_PROVIDER,
  serviceAccountToken: 'serviceAccountToken',
  assumeRole: 'kubernetes.io/aws-assume-role',
  externalId: 'kubernetes.io/aws-external-id',
};

const KUBECTL_PROXY: KnownCluster = {
  address: {
    name: 'local',
    server: 'http://127.0.0.1:8001',
    // The client library allows plain HTTP only so.
    skipTLSVerify: true,
  },
  authMetadata: { [AUTH_PROVIDER]: 'localKubectlProxy' },
};

function readCluster(cluster: Config): KnownCluster {
  const given = Object.entries(AUTH_KEYS)
    .filter(([field]) => cluster.has(field))
    .map(([field, key]) => [key, cluster.getString(field)]);
  return {
    address: {
      name: cluster.getString('name'),
      server: cluster.getString('url'),
      caData: cluster.getOptionalString('caData'),
      caFile: cluster.getOptionalString('caFile'),
      skipTLSVerify: cluster.getOptionalBoolean('skipTLSVerify') ?? false,
    },
    authMetadata: {
      ...Object.fromEntries(given),
      ...cluster.getOptional<object>('authMetadata'),
    },
  };
}

/** The clusters that a locator has without asking anything. */
export function configuredClusters(locator: Config): KnownCluster[] {
  const type = locator.getString('type');
  if (type === 'localKubectlProxy') return [KUBECTL_PROXY];
  return type === 'config'
    ? locator.getConfigArray('clusters').map(readCluster)
    : [];
}
