import { randomBytes } from 'node:crypto';
import { LoggerService } from '@backstage/backend-plugin-api';
import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import {
  Cluster,
  kubeconfigSource,
  KubernetesEnvironment,
  kubernetesEnvironmentProvider,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { describeWith } from '@faultline/test-support';
import { createDrillNamespace, NamespaceOptions } from '../lab/access';
import { labEnvironmentConfig } from '../lab/labAppConfig';
import { CONTEXT, LAB_FILES, LabUrls, urlsFrom } from '../lab/labSettings';
import { kubectl } from '../lab/programs';
import { readLabStatus } from '../lab/readLabStatus';

export { labAppConfig, labEnvironmentConfig } from '../lab/labAppConfig';
export {
  CONTEXT,
  LAB_FILES,
  SECOND_NODE,
  TOOLBOX_IMAGE,
} from '../lab/labSettings';
export { applyManifests, kubectl } from '../lab/programs';

// Not a jest mock, since benchmarks use this file too.
export const consoleLogger: LoggerService = {
  error: console.error,
  warn: console.warn,
  info: () => {},
  debug: () => {},
  child: () => consoleLogger,
};

/** `describe` for tests that need a cluster. Without a lab, it says so and skips. */
export function describeOnLab(name: string, tests: () => void): void {
  const isUp = readLabStatus() !== undefined;
  describeWith(
    { other: { 'the lab (npm run lab:up -- --bare)': isUp } },
    name,
    tests,
  );
}

/** Likewise, for tests that also need the shop and its monitoring. */
export function describeOnFullLab(name: string, tests: () => void): void {
  const isUp = readLabStatus()?.bare === false;
  describeWith(
    { other: { 'the full lab (npm run lab:up)': isUp } },
    name,
    tests,
  );
}

export function labUrls(): LabUrls {
  return urlsFrom(readLabStatus()!.basePort);
}

export function adminCluster(): Promise<Cluster> {
  return Cluster.from(kubeconfigSource(LAB_FILES.adminKubeconfig, CONTEXT));
}

/** A client with the shipped role's rights, in the namespaces that grant it. */
export function faultlineCluster(): Promise<Cluster> {
  return Cluster.from(kubeconfigSource(LAB_FILES.kubeconfig, CONTEXT));
}

export async function labEnvironment(
  namespaces: string[],
  overrides: JsonObject = {},
  rootConfig: JsonObject = {},
): Promise<KubernetesEnvironment> {
  return (await kubernetesEnvironmentProvider(
    new ConfigReader(rootConfig),
  ).create({
    name: 'lab',
    config: new ConfigReader({
      ...labEnvironmentConfig(namespaces),
      ...overrides,
    }),
    logger: consoleLogger,
  })) as KubernetesEnvironment;
}

/** A new namespace, labelled for drills and with the shipped role bound. Gives its name. */
export async function createScratchNamespace(
  prefix: string,
  options?: NamespaceOptions,
): Promise<string> {
  const name = `${prefix}-${randomBytes(3).toString('hex')}`;
  await createDrillNamespace(name, options);
  return name;
}

/** Does not wait for the pods to end. */
export async function deleteScratchNamespace(
  ...names: string[]
): Promise<void> {
  await kubectl(
    'delete',
    'namespace',
    ...names,
    '--wait=false',
    '--ignore-not-found',
  );
}
