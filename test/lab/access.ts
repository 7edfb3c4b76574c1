import { readFile, writeFile } from 'node:fs/promises';
import { LABELS } from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { parse, stringify } from 'yaml';
import { LAB_FILES } from './labSettings';
import { applyManifests, kubectl } from './programs';

function rbacFile(name: string): string {
  return repoPath(
    'plugins/chaos-backend-module-kubernetes/rbac',
    `${name}.yaml`,
  );
}

/** Creates the shipped service account, and a kubeconfig that has its rights alone. */
export async function createServiceAccount(): Promise<void> {
  await kubectl('apply', '-f', rbacFile('service-account'));
  const token = await kubectl(
    'create',
    'token',
    'faultline',
    '--namespace=faultline',
    '--duration=720h',
  );
  const kubeconfig = parse(await readFile(LAB_FILES.adminKubeconfig, 'utf8'));
  kubeconfig.users[0].user = { token: token.trim() };
  await writeFile(LAB_FILES.kubeconfig, stringify(kubeconfig), { mode: 0o600 });
}

export interface NamespaceOptions {
  /** Added to `faultline/drills=enabled`, which undefined takes away. */
  labels?: Record<string, string | undefined>;
  annotations?: Record<string, string>;
  /** Files of the module's rbac folder, without `.yaml`: `role` by default. */
  roles?: string[];
}

export async function createDrillNamespace(
  name: string,
  options: NamespaceOptions = {},
): Promise<void> {
  const { labels, annotations, roles = ['role'] } = options;
  await applyManifests([
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: {
        name,
        labels: { [LABELS.drills]: 'enabled', ...labels },
        annotations,
      },
    },
    // Pods are refused until it exists, and its controller takes a moment.
    {
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name: 'default', namespace: name },
    },
  ]);
  if (roles.length > 0)
    await kubectl(
      'apply',
      '--namespace',
      name,
      ...roles.flatMap(role => ['-f', rbacFile(role)]),
    );
}
