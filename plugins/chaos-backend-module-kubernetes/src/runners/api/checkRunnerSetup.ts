import { SetupCheck } from '@faultline/plugin-chaos-common';
import { checkRights, Right } from '../../cluster';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { RIGHTS } from './checkFault';

/** The rights for evictions and, where there is a toolbox image, for faults from a container. */
export function checkRunnerSetup(
  { cluster, namespaces, toolboxImage }: KubernetesEnvironment,
  signal: AbortSignal,
): Promise<SetupCheck[]> {
  const rights: Right[] = toolboxImage
    ? [
        ...RIGHTS.eviction.filter(({ resource }) => resource !== 'pods'),
        ...RIGHTS.container,
        { verb: 'list', group: 'discovery.k8s.io', resource: 'endpointslices' },
      ]
    : RIGHTS.eviction;
  return Promise.all(
    namespaces.map(namespace =>
      checkRights(cluster, { id: 'runner-rights', namespace, rights }, signal),
    ),
  );
}
