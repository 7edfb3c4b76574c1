import type { V1EnvVar, V1EphemeralContainer } from '@kubernetes/client-node';
import { ClusterRequest, resourcePath } from '../../../cluster';
import { PodRef } from '../FaultState';
import { ContainerPlan } from '../plan/ContainerPlan';
import {
  NODE_ADDRESS_VARIABLE,
  Order,
  ORDER_VARIABLE,
  VOLUME_PATH,
} from '../protocol';

const TOOLBOX_USER = 65_532;

function environmentFor(order: Order): V1EnvVar[] {
  return [
    // The kubelet would expand $(NAME) in a user's text.
    {
      name: ORDER_VARIABLE,
      value: JSON.stringify(order).replaceAll('$', '\\u0024'),
    },
    {
      name: NODE_ADDRESS_VARIABLE,
      valueFrom: { fieldRef: { fieldPath: 'status.hostIP' } },
    },
  ];
}

export function orderOf({ env }: V1EphemeralContainer): Order | undefined {
  const value = env?.find(({ name }) => name === ORDER_VARIABLE)?.value;
  return value ? JSON.parse(value) : undefined;
}

export function faultContainer(
  image: string,
  plan: ContainerPlan,
  order: Omit<Order, 'spec'>,
): V1EphemeralContainer {
  return {
    name: order.name,
    image,
    imagePullPolicy: 'IfNotPresent',
    // It lives inside the pod's memory limit.
    command: ['node', '--max-semi-space-size=1', '/opt/faultline/fault.cjs'],
    env: environmentFor({ ...order, spec: plan.spec }),
    securityContext: {
      runAsUser: TOOLBOX_USER,
      runAsNonRoot: true,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
      ...plan.securityContext,
    },
    ...(plan.targetContainerName && {
      targetContainerName: plan.targetContainerName,
    }),
    ...(plan.volume && {
      volumeMounts: [{ name: plan.volume, mountPath: VOLUME_PATH }],
    }),
  };
}

/** The container that undoes what this one left when it was killed. */
export function cleanerOf(
  container: V1EphemeralContainer,
): V1EphemeralContainer {
  return {
    ...container,
    name: `${container.name}-clean`,
    env: environmentFor({ ...orderOf(container)!, mode: 'clean' }),
  };
}

/** A container that prints the user and the group of another's main process, and ends. */
export function userProbeOf(
  { name, image, imagePullPolicy, securityContext }: V1EphemeralContainer,
  targetContainerName: string,
): V1EphemeralContainer {
  return {
    name: `${name}-user`,
    image,
    imagePullPolicy,
    command: ['grep', '^[UG]id:', '/proc/1/status'],
    securityContext,
    targetContainerName,
  };
}

export function additionOf(
  namespace: string,
  { name, uid }: PodRef,
  container: V1EphemeralContainer,
): ClusterRequest {
  return {
    method: 'PATCH',
    patch: 'strategic-merge',
    path: resourcePath('v1', namespace, 'pods', name, 'ephemeralcontainers'),
    query: { fieldValidation: 'Strict' },
    body: { metadata: { uid }, spec: { ephemeralContainers: [container] } },
  };
}
