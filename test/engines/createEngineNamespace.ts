import {
  applyManifests,
  createScratchNamespace,
  kubectl,
} from '../support/lab';

/** A namespace that is set up as the runners' pages say, with the faults and the role of Litmus's own installation. */
export async function createEngineNamespace(): Promise<string> {
  const namespace = await createScratchNamespace('real', {
    roles: ['role', 'chaos-mesh', 'litmus'],
  });
  const faults = JSON.parse(
    await kubectl('get', 'chaosexperiments', '-n', 'litmus', '-o', 'json'),
  ).items.map(({ apiVersion, kind, metadata, spec }: any) => ({
    apiVersion,
    kind,
    metadata: { name: metadata.name },
    spec,
  }));
  const metadata = { name: 'litmus-admin' };
  const apiGroup = 'rbac.authorization.k8s.io';
  // Litmus's own pods come without limits.
  const limits = {
    type: 'Container',
    default: { cpu: '1', memory: '512Mi' },
    defaultRequest: { cpu: '20m', memory: '4Mi' },
  };
  await applyManifests(
    [
      ...faults,
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
      {
        apiVersion: `${apiGroup}/v1`,
        kind: 'RoleBinding',
        metadata,
        roleRef: { apiGroup, kind: 'ClusterRole', ...metadata },
        subjects: [{ kind: 'ServiceAccount', namespace, ...metadata }],
      },
      {
        apiVersion: 'v1',
        kind: 'LimitRange',
        metadata,
        spec: { limits: [limits] },
      },
    ],
    namespace,
  );
  return namespace;
}
