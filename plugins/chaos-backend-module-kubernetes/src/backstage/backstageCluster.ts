import type { KubeConfig } from '@kubernetes/client-node';
import { Cluster, ClusterError, inClusterSource } from '../cluster';
import { emptyKubeConfig, useToken } from '../cluster/ClusterSource';
import { CatalogAccess, catalogClusters } from './catalogClusters';
import { CLOUD_BY_PROVIDER, CloudOptions, cloudTokens } from './cloudTokens';
import { configuredClusters } from './configuredClusters';
import { gkeClusters } from './gkeClusters';
import { AUTH_PROVIDER, KnownCluster } from './KnownCluster';

const LOCATORS = 'kubernetes.clusterLocatorMethods';

export interface BackstageOptions extends CloudOptions {
  name: string;
  /** Used instead of the cluster's auth provider. */
  token?: string;
  /** The only host that the catalog may give for it. */
  host?: string;
  catalog?: CatalogAccess;
  gkeUrl?: string;
}

async function signIn(
  { address, authMetadata }: KnownCluster,
  options: BackstageOptions,
): Promise<KubeConfig> {
  const { name } = address;
  const provider = authMetadata[AUTH_PROVIDER];
  const token =
    options.token ??
    (provider === 'serviceAccount'
      ? authMetadata.serviceAccountToken
      : undefined);
  // As in Backstage, a service account without a token is the pod's own.
  if (provider === 'serviceAccount' && !token) {
    const own = await inClusterSource();
    own.loadFromClusterAndUser({ ...own.clusters[0], name }, own.users[0]);
    return own;
  }
  const kubeConfig = await emptyKubeConfig();
  kubeConfig.loadFromClusterAndUser(address, { name, token: token?.trim() });
  if (token || provider === 'localKubectlProxy') return kubeConfig;
  const cloud = CLOUD_BY_PROVIDER.get(provider);
  if (!cloud)
    throw new Error(
      `The cluster "${name}" uses the auth provider "${provider}". Drills are cleaned up with nobody signed in, so they need credentials of their own: set the environment's cluster.token, or give a kubeconfig.`,
    );
  useToken(kubeConfig, cloudTokens(cloud, { name, authMetadata }, options));
  return kubeConfig;
}

async function lookUp(options: BackstageOptions): Promise<KubeConfig> {
  const { name, config, host, catalog, gkeUrl } = options;
  const searches = config.getConfigArray(LOCATORS).map(async locator => {
    const type = locator.getString('type');
    if (type === 'gke') {
      const read = cloudTokens(
        'Google Cloud',
        { name, authMetadata: {} },
        options,
      );
      return gkeClusters(name, locator, await read(), gkeUrl);
    }
    if (type !== 'catalog' || !catalog) return [];
    return catalogClusters({ name, host }, locator, catalog);
  });
  const found = (await Promise.all(searches)).flat();
  if (found.length === 1) return signIn(found[0], options);
  throw new Error(
    `The locators under ${LOCATORS} find ${found.length} clusters of that name, and there must be exactly one.`,
  );
}

/** A cluster that Backstage's Kubernetes plugin knows. The catalog and GKE are asked only at the first call. */
export async function backstageCluster(
  options: BackstageOptions,
): Promise<Cluster> {
  const { name, config } = options;
  const locators = () => config.getOptionalConfigArray(LOCATORS) ?? [];
  const configured = () => locators().flatMap(configuredClusters);
  const find = () => configured().find(({ address }) => address.name === name);
  const known = find();
  // Read again after a 401, for a rotated token.
  if (known) return Cluster.from(() => signIn(find() ?? known, options));
  if (locators().some(each => /^(catalog|gke)$/.test(each.getString('type'))))
    return Cluster.later(() =>
      lookUp(options).catch(({ message }) => {
        throw new ClusterError(
          `Cannot locate the cluster "${name}". ${message}`,
        );
      }),
    );
  const names = configured().map(({ address }) => address.name);
  throw new Error(
    `No locator under ${LOCATORS} has a cluster "${name}". They have: ${
      names.join(', ') || 'none'
    }.`,
  );
}
