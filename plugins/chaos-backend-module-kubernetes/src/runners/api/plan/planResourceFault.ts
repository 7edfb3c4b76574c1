import type {
  V1Container,
  V1Pod,
  V1SecurityContext,
  V1Volume,
  V1VolumeMount,
} from '@kubernetes/client-node';
import { statusOf } from '../../../environment/containers';
import { FaultOf } from '../protocol';
import { asRoot, ContainerPlan } from './ContainerPlan';
import { allContainers, chooseContainer, parseQuantity } from './podTraits';
import { CannotInject } from './PodFacts';

export type ResourceFault = FaultOf<
  'container-kill' | 'cpu-stress' | 'memory-pressure' | 'disk-fill'
>;

/** The pod annotations that limit a container which an injector adds, and which is in nobody's manifest. */
const LIMIT_ANNOTATIONS: [RegExp, Record<'cpu' | 'memory', string>][] = [
  [
    /^linkerd-/,
    {
      cpu: 'config.linkerd.io/proxy-cpu-limit',
      memory: 'config.linkerd.io/proxy-memory-limit',
    },
  ],
  [
    /^istio-/,
    {
      cpu: 'sidecar.istio.io/proxyCPULimit',
      memory: 'sidecar.istio.io/proxyMemoryLimit',
    },
  ],
  [
    /^daprd$/,
    {
      cpu: 'dapr.io/sidecar-cpu-limit',
      memory: 'dapr.io/sidecar-memory-limit',
    },
  ],
  [
    /^vault-agent/,
    {
      cpu: 'vault.hashicorp.com/agent-limits-cpu',
      memory: 'vault.hashicorp.com/agent-limits-mem',
    },
  ],
];

/** An ephemeral container has no limits of its own, and a pod has one only if every container does. */
function requireLimit(pod: V1Pod, resource: 'cpu' | 'memory'): void {
  if (pod.spec?.resources?.limits?.[resource]) return;
  const unbounded = allContainers(pod).filter(
    ({ resources }) => !parseQuantity(resources?.limits?.[resource] ?? '0'),
  );
  if (unbounded.length === 0) return;
  const steps = unbounded.map(({ name }) => {
    const annotation = LIMIT_ANNOTATIONS.find(([names]) =>
      names.test(name),
    )?.[1];
    return annotation
      ? `the annotation ${annotation[resource]} on the pod template`
      : `resources.limits.${resource} on ${name}`;
  });
  throw new CannotInject(
    `In ${pod.metadata!.name}, ${unbounded
      .map(({ name }) => name)
      .join(
        ' and ',
      )} has no ${resource} limit, so stress would hit the whole node.`,
    `Set ${[...new Set(steps)].join(
      ' and ',
    )}. Chaos Mesh and Litmus need a limit only on the container that they stress.`,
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

/** Who a container runs as, by its manifest or else by the node's report. An image's user is often in neither. */
function userOf(pod: V1Pod, container: V1Container): V1SecurityContext {
  const { runAsUser, runAsGroup, runAsNonRoot } = {
    ...pod.spec?.securityContext,
    ...container.securityContext,
  };
  const reported = statusOf(pod, container.name)?.user?.linux;
  return {
    runAsUser: runAsUser ?? reported?.uid,
    runAsGroup: runAsGroup ?? reported?.gid,
    runAsNonRoot,
  };
}

/** Any user could stress, but OpenShift admits only those of the namespace's range. */
function anyUserOf(pod: V1Pod): V1SecurityContext {
  const runAsUser = pod
    .spec!.containers.map(container => userOf(pod, container).runAsUser)
    .find(Boolean);
  return runAsUser ? { runAsUser } : {};
}

/** The container's own user unless that may be root, which `restricted` namespaces forbid. */
function actingFor(
  pod: V1Pod,
  container: V1Container,
  capability: string,
): Pick<ContainerPlan, 'securityContext' | 'userFrom'> {
  const { runAsUser, runAsGroup, runAsNonRoot } = userOf(pod, container);
  if (runAsUser) return { securityContext: { runAsUser, runAsGroup } };
  const isFirstProcess = !pod.spec!.hostPID && !pod.spec!.shareProcessNamespace;
  return runAsNonRoot && isFirstProcess ? { userFrom: container.name } : { securityContext: asRoot(capability) };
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
    ...actingFor(pod, container, 'DAC_OVERRIDE'),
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
    securityContext: anyUserOf(pod),
    notes: [
      `It tops up what ${container.name} uses to ${percentOfLimit}% of ${limit}. That counts against the pod's limit, not the container's own, and when the pod runs out the kernel kills the fault before the service.`,
    ],
  };
}

export function planResourceFault(
  fault: ResourceFault,
  pod: V1Pod,
): ContainerPlan {
  if (fault.type === 'cpu-stress') {
    // It acts on the whole pod, so a name has only to be right.
    if (fault.container) chooseContainer(pod, fault.container);
    requireLimit(pod, 'cpu');
    return {
      spec: { kind: 'cpu', cores: fault.cores, loadPercent: fault.loadPercent },
      securityContext: anyUserOf(pod),
      notes: [
        'It uses up the CPU limit of the whole pod. The throttling shows on the pod\'s series (container=""), not on the container\'s.',
      ],
    };
  }
  const container = chooseContainer(pod, fault.container);
  switch (fault.type) {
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
        ...actingFor(pod, container, 'KILL'),
        notes: [
          `The main process of ${container.name} gets SIGTERM and its others SIGKILL. One that handles no signal survives, and the drill is then inconclusive.`,
        ],
      };
  }
}
