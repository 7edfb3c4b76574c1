import type {
  V1Container,
  V1Pod,
  V1SecurityContext,
  V1Volume,
  V1VolumeMount,
} from '@kubernetes/client-node';
import { FaultOf } from '../protocol';
import { asRoot, ContainerPlan } from './ContainerPlan';
import { allContainers, chooseContainer, parseQuantity } from './podTraits';
import { CannotInject } from './PodFacts';

export type ResourceFault = FaultOf<
  'container-kill' | 'cpu-stress' | 'memory-pressure' | 'disk-fill'
>;

/** An ephemeral container has no limits of its own, and a pod has one only if every container does. */
function requireLimit(pod: V1Pod, resource: 'cpu' | 'memory'): void {
  if (pod.spec?.resources?.limits?.[resource]) return;
  const unbounded = allContainers(pod).filter(
    ({ resources }) => !parseQuantity(resources?.limits?.[resource] ?? '0'),
  );
  if (unbounded.length === 0) return;
  throw new CannotInject(
    `In ${pod.metadata!.name}, ${unbounded
      .map(({ name }) => name)
      .join(
        ' and ',
      )} has no ${resource} limit, so stress would hit the whole node.`,
    `Set resources.limits.${resource} on every container, init containers included.`,
  );
}

function requireOwnProcesses(pod: V1Pod, fault: ResourceFault): void {
  const shared =
    (pod.spec?.hostPID && 'hostPID') ||
    (fault.type === 'container-kill' &&
      pod.spec?.shareProcessNamespace &&
      'shareProcessNamespace');
  if (shared)
    throw new CannotInject(
      `${
        pod.metadata!.name
      } has ${shared}, so one container's processes cannot be told from the rest.`,
      'Use pod-kill.',
    );
}

/** The container's own user where the pod names it, which even `restricted` namespaces allow. */
function actingFor(
  pod: V1Pod,
  container: V1Container,
  capability: string,
): V1SecurityContext {
  const { runAsUser, runAsGroup } = {
    ...pod.spec?.securityContext,
    ...container.securityContext,
  };
  return runAsUser ? { runAsUser, runAsGroup } : asRoot(capability);
}

function chooseMount(
  pod: V1Pod,
  container: V1Container,
  path: string | undefined,
): { mount: V1VolumeMount; volume: V1Volume } {
  const mounts = (container.volumeMounts ?? []).map(mount => ({
    mount,
    volume: pod.spec!.volumes!.find(({ name }) => name === mount.name)!,
  }));
  const fillable = mounts.filter(
    ({ mount, volume }) =>
      !mount.readOnly &&
      (volume.emptyDir || volume.persistentVolumeClaim || volume.ephemeral),
  );
  const [holder] = mounts
    .filter(({ mount }) =>
      `${path}/`.startsWith(mount.mountPath.replace(/\/?$/, '/')),
    )
    .sort((a, b) => b.mount.mountPath.length - a.mount.mountPath.length);
  const chosen = path
    ? fillable.find(candidate => candidate === holder)
    : fillable[0];
  if (chosen) return chosen;
  throw new CannotInject(
    `${container.name} has no writable emptyDir or persistent volume${
      path ? ` at ${path}` : ''
    }, so the fault would fill the node's disk.`,
    fillable.length > 0
      ? `Give one of these paths: ${fillable
          .map(({ mount }) => mount.mountPath)
          .join(', ')}.`
      : 'Mount one where the service writes.',
  );
}

function planDiskFill(
  fault: FaultOf<'disk-fill'>,
  pod: V1Pod,
  container: V1Container,
): ContainerPlan {
  const { mount, volume } = chooseMount(pod, container, fault.path);
  const isMemory = volume.emptyDir?.medium === 'Memory';
  const onNodeDisk = Boolean(volume.emptyDir) && !isMemory;
  if (isMemory) requireLimit(pod, 'memory');
  return {
    spec: { kind: 'disk', megabytes: fault.megabytes, onNodeDisk },
    securityContext: actingFor(pod, container, 'DAC_OVERRIDE'),
    volume: volume.name,
    notes: [
      `It writes one file of up to ${fault.megabytes} MiB into the volume at ${mount.mountPath}.`,
      ...(onNodeDisk
        ? [
            "Past the volume's sizeLimit or the pod's ephemeral-storage limit, the kubelet evicts the pod.",
          ]
        : []),
      ...(isMemory
        ? [
            "The volume is in memory, so the file counts against the pod's memory limit.",
          ]
        : []),
    ],
  };
}

function planMemoryPressure(
  { percentOfLimit }: FaultOf<'memory-pressure'>,
  pod: V1Pod,
  container: V1Container,
): ContainerPlan {
  requireLimit(pod, 'memory');
  const limit =
    container.resources?.limits?.memory ?? pod.spec!.resources!.limits!.memory;
  return {
    spec: {
      kind: 'memory',
      totalBytes: Math.floor((parseQuantity(limit) * percentOfLimit) / 100),
    },
    targetContainerName: container.name,
    notes: [
      `It tops up what ${container.name} uses to ${percentOfLimit}% of ${limit}. That counts against the pod's limit, not the container's own, and when the pod runs out the kernel kills the fault before the service.`,
    ],
  };
}

export function planResourceFault(
  fault: ResourceFault,
  pod: V1Pod,
): ContainerPlan {
  const container = chooseContainer(pod, fault.container);
  switch (fault.type) {
    case 'cpu-stress':
      requireLimit(pod, 'cpu');
      return {
        spec: {
          kind: 'cpu',
          cores: fault.cores,
          loadPercent: fault.loadPercent,
        },
        notes: [
          'It uses up the CPU limit of the whole pod. The throttling shows on the pod\'s series (container=""), not on the container\'s.',
        ],
      };
    case 'memory-pressure':
      requireOwnProcesses(pod, fault);
      return planMemoryPressure(fault, pod, container);
    case 'disk-fill':
      return planDiskFill(fault, pod, container);
    default:
      requireOwnProcesses(pod, fault);
      return {
        spec: { kind: 'kill' },
        targetContainerName: container.name,
        securityContext: actingFor(pod, container, 'KILL'),
        notes: [
          `The main process of ${container.name} gets SIGTERM and its others SIGKILL. One that handles no signal survives, and the drill is then inconclusive.`,
        ],
      };
  }
}
