import { SetupCheck } from '@faultline/plugin-chaos-common';
import { checkRights, Cluster, Right } from '../cluster';
import { JOB_RIGHTS, PROFILE_RIGHTS } from '../load/JobLoadDriver';
import { checkClusterNames, checkNamespace, runCheck } from './checks';
import { NamespaceReader } from './NamespaceReader';

const READ_RIGHTS: Right[] = [
  { verb: 'get', resource: 'namespaces' },
  { verb: 'list', resource: 'pods' },
  { verb: 'list', resource: 'services' },
  { verb: 'list', group: 'apps', resource: 'deployments' },
  { verb: 'list', group: 'apps', resource: 'statefulsets' },
  { verb: 'list', group: 'policy', resource: 'poddisruptionbudgets' },
];

/** Without these, drills run, but some workloads and all autoscalers go unseen. */
const FURTHER_RIGHTS: Right[] = [
  { verb: 'list', group: 'apps', resource: 'daemonsets' },
  { verb: 'list', group: 'argoproj.io', resource: 'rollouts' },
  { verb: 'list', group: 'autoscaling', resource: 'horizontalpodautoscalers' },
];

interface Subject {
  name: string;
  cluster: Cluster;
  toolboxImage?: string;
}

function checkToolbox({ name, toolboxImage }: Subject): SetupCheck {
  const id = 'toolbox-image';
  return toolboxImage
    ? {
        id,
        passed: true,
        message: `The toolbox image is ${toolboxImage}. The first drill shows whether the nodes can pull it.`,
      }
    : {
        id,
        passed: false,
        optional: true,
        message:
          'There is no toolbox image, so the Kubernetes runner can only kill pods, and no Job can send load.',
        remedy: `Build the image from the Kubernetes module's toolbox folder, and set chaos.environments.${name}.toolboxImage.`,
      };
}

/** Whether the cluster answers, and each namespace is labelled and grants what the environment needs. */
export async function checkClusterSetup(
  environment: Subject,
  reader: NamespaceReader,
  signal: AbortSignal,
): Promise<SetupCheck[]> {
  const { cluster, toolboxImage } = environment;
  const answers = await runCheck('cluster-answers', async () => {
    const { gitVersion } = await cluster.request<{ gitVersion: string }>(
      { path: '/version' },
      signal,
    );
    const message = `${cluster.host} answers, with Kubernetes ${gitVersion}.`;
    return { passed: true, message };
  });
  // Every other check would only say the same.
  if (!answers.passed) return [answers];

  const inNamespaces = reader.namespaces.flatMap(namespace => {
    const may = (id: string, rights: Right[]) =>
      checkRights(cluster, { id, namespace, rights }, signal);
    return [
      may('read-rights', READ_RIGHTS),
      may('further-rights', FURTHER_RIGHTS).then(check => ({
        ...check,
        optional: true,
      })),
      runCheck('namespace-enabled', () =>
        checkNamespace(reader, namespace, signal),
      ),
      ...(toolboxImage
        ? [may('load-rights', [...JOB_RIGHTS, ...PROFILE_RIGHTS])]
        : []),
    ];
  });
  return [
    answers,
    await runCheck('cluster-not-production', () =>
      checkClusterNames(cluster, signal),
    ),
    ...(await Promise.all(inNamespaces)),
    checkToolbox(environment),
  ];
}
