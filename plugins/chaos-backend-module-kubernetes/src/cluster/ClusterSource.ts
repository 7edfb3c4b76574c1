import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { Config } from '@backstage/config';
import type { KubeConfig } from '@kubernetes/client-node';
import { loadClient } from './loadClient';

/** Loads a cluster's address and credentials afresh. */
export type ClusterSource = () => Promise<KubeConfig>;

async function emptyKubeConfig(): Promise<KubeConfig> {
  const client = await loadClient();
  return new client.KubeConfig();
}

export function kubeconfigSource(path: string, context: string): ClusterSource {
  const file = path.replace(/^~(?=\/)/, homedir());
  return async () => {
    const text = await readFile(file, 'utf8');
    const kubeConfig = await emptyKubeConfig();
    try {
      kubeConfig.loadFromString(text);
    } catch {
      // The parser's message quotes the file, which holds credentials.
      throw new Error(
        `${file} is not a valid kubeconfig. Check it with "kubectl --kubeconfig FILE config view".`,
      );
    }
    kubeConfig.makePathsAbsolute(dirname(resolve(file)));
    kubeConfig.setCurrentContext(context);
    if (!kubeConfig.getCurrentCluster()) {
      const contexts = kubeConfig.getContexts().map(({ name }) => name);
      throw new Error(
        `${file} has no context "${context}" with a cluster. Its contexts: ${
          contexts.join(', ') || 'none'
        }.`,
      );
    }
    return kubeConfig;
  };
}

export const inClusterSource: ClusterSource = async () => {
  if (!process.env.KUBERNETES_SERVICE_HOST) {
    throw new Error(
      'The backend is not running in a Kubernetes pod. Give a kubeconfig and a context instead.',
    );
  }
  const kubeConfig = await emptyKubeConfig();
  kubeConfig.loadFromCluster();
  return kubeConfig;
};

function findBackstageCluster(rootConfig: Config, name: string): Config {
  const clusters = (
    rootConfig.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? []
  )
    .filter(locator => locator.getString('type') === 'config')
    .flatMap(locator => locator.getConfigArray('clusters'));
  const found = clusters.find(cluster => cluster.getString('name') === name);
  if (found) return found;
  const names = clusters.map(cluster => cluster.getString('name'));
  throw new Error(
    `No locator of type "config" under kubernetes.clusterLocatorMethods has a cluster "${name}". They have: ${
      names.join(', ') || 'none'
    }.`,
  );
}

/** A cluster of Backstage's own `kubernetes:` configuration. */
export function backstageSource(
  rootConfig: Config,
  name: string,
): ClusterSource {
  return async () => {
    const cluster = findBackstageCluster(rootConfig, name);
    const authProvider = cluster.getString('authProvider');
    if (authProvider !== 'serviceAccount') {
      throw new Error(
        `The cluster "${name}" uses the auth provider "${authProvider}". Drills are cleaned up with nobody signed in, so they need credentials of their own: use "serviceAccount", or give a kubeconfig, whose exec plugin can sign in to your cloud.`,
      );
    }
    const token = cluster.getOptionalString('serviceAccountToken');
    // As in Backstage, a service account without a token is the pod's own.
    if (!token) {
      const kubeConfig = await inClusterSource();
      kubeConfig.loadFromClusterAndUser(
        { ...kubeConfig.clusters[0], name },
        kubeConfig.users[0],
      );
      return kubeConfig;
    }
    const kubeConfig = await emptyKubeConfig();
    kubeConfig.loadFromClusterAndUser(
      {
        name,
        server: cluster.getString('url'),
        caData: cluster.getOptionalString('caData'),
        caFile: cluster.getOptionalString('caFile'),
        skipTLSVerify: cluster.getOptionalBoolean('skipTLSVerify') ?? false,
      },
      { name, token: token.trim() },
    );
    return kubeConfig;
  };
}
