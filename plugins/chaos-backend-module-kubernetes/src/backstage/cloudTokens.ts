import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { KnownCluster } from './KnownCluster';

/** Far less than any cloud's token has left when it is handed out. */
const KEEP_MS = 60_000;

/** Drills are cleaned up with nobody signed in, so the backend's own identity stands in for a user's. */
export const CLOUD_BY_PROVIDER = new Map<string, Cloud>([
  ['aws', 'AWS'],
  ['azure', 'Azure'],
  ['aks', 'Azure'],
  ['googleServiceAccount', 'Google Cloud'],
  ['google', 'Google Cloud'],
]);

type Cloud = 'AWS' | 'Azure' | 'Google Cloud';
type Plugin = typeof import('@backstage/plugin-kubernetes-backend');

export interface CloudOptions {
  config: Config;
  logger: LoggerService;
}

let plugin: Promise<Plugin> | undefined;

/** It brings three clouds' SDKs, so it is loaded only where one is needed. */
async function strategyFor(cloud: Cloud, { config, logger }: CloudOptions) {
  plugin ??= import('@backstage/plugin-kubernetes-backend');
  const strategies = await plugin;
  if (cloud === 'AWS') return new strategies.AwsIamStrategy({ config });
  return cloud === 'Azure'
    ? new strategies.AzureIdentityStrategy(logger)
    : new strategies.GoogleServiceAccountStrategy({ config });
}

/** Gives tokens of the backend's own identity in a cloud, as Backstage's Kubernetes plugin gets them. */
export function cloudTokens(
  cloud: Cloud,
  cluster: Pick<KnownCluster, 'authMetadata'> & { name: string },
  options: CloudOptions,
): () => Promise<string> {
  let strategy: ReturnType<typeof strategyFor> | undefined;
  let kept: { token: string; at: number } | undefined;
  return async () => {
    if (kept && performance.now() - kept.at < KEEP_MS) return kept.token;
    try {
      strategy ??= strategyFor(cloud, options);
      const credential = await (
        await strategy
      ).getCredential({ ...cluster, url: '' });
      const { token } = credential as { token: string };
      kept = { token, at: performance.now() };
      return token;
    } catch (error) {
      // Azure's strategy would repeat its failure for ever.
      strategy = undefined;
      // A parser's message may quote the key file, so only the error's name is passed on.
      throw new Error(
        `${cloud} gave the backend no token (${
          (error as Error).name
        }). Give the backend an identity of its own there, or set the environment's cluster.token.`,
      );
    }
  };
}
