import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { parse } from 'yaml';
import { loadClient } from './loadClient';

/** Loads a cluster's address and credentials afresh. */
export type ClusterSource = () => Promise<KubeConfig>;

export async function emptyKubeConfig(): Promise<KubeConfig> {
  const client = await loadClient();
  return new client.KubeConfig();
}

/** Has every call carry the token that `read` gives at that moment. */
export function useToken(
  kubeConfig: KubeConfig,
  read: () => Promise<string>,
): void {
  kubeConfig.addAuthenticator({
    isAuthProvider: () => true,
    async applyAuthentication(_user, { headers }) {
      Object.assign(headers!, {
        Authorization: `Bearer ${(await read()).trim()}`,
      });
    },
  });
}

/** What kubectl does with a user's entry, and the client library does not. */
function completeUser(
  kubeConfig: KubeConfig,
  text: string,
  folder: string,
): void {
  const user = kubeConfig.getCurrentUser();
  if (!user) return;
  if (user.exec?.command?.includes('/'))
    user.exec.command = resolve(folder, user.exec.command);
  const entries: { name: string; user?: { tokenFile?: string } }[] =
    parse(text).users;
  const tokenFile = entries.find(({ name }) => name === user.name)?.user
    ?.tokenFile;
  if (!tokenFile) return;
  // The file wins over a token beside it.
  Object.assign(user, { token: undefined });
  useToken(kubeConfig, () => readFile(resolve(folder, tokenFile), 'utf8'));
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
    const folder = dirname(resolve(file));
    kubeConfig.makePathsAbsolute(folder);
    kubeConfig.setCurrentContext(context);
    if (!kubeConfig.getCurrentCluster()) {
      const contexts = kubeConfig.getContexts().map(({ name }) => name);
      throw new Error(
        `${file} has no context "${context}" with a cluster. Its contexts: ${
          contexts.join(', ') || 'none'
        }.`,
      );
    }
    completeUser(kubeConfig, text, folder);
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
