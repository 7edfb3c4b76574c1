import { ManifestRequest } from '@faultline/core';
import {
  BasicFault,
  LABELS,
  NETWORK_FAULT_TYPES,
} from '@faultline/plugin-chaos-common';
import { faultName } from '@faultline/plugin-chaos-node';
import type { V1Container, V1Pod } from '@kubernetes/client-node';
import { isIP } from 'node:net';
import { applicationsOf } from '../../environment/containers';
import { chooseContainer, meshOf, parseQuantity } from '../api/plan/podTraits';
import {
  destinationsOf,
  otherProtocol,
  outsideHost,
  servedPorts,
} from '../api/plan/ports';
import { CannotInject, PodFacts, victimsOf } from '../api/plan/PodFacts';

const STRESSED: Partial<Record<BasicFault['type'], string>> = {
  'cpu-stress': 'cpu',
  'memory-pressure': 'memory',
};

const WRITES_IN_CONTAINER = ['dns-failure', 'disk-fill'];

function containerOf(pod: V1Pod, fault: BasicFault): V1Container {
  // Any container leads to the pod's network.
  if (!/^(container|cpu|memory|disk)-/.test(fault.type))
    return applicationsOf(pod)[0];
  return chooseContainer(
    pod,
    'container' in fault ? fault.container : undefined,
  );
}

function limitOf(
  { resources }: V1Container,
  resource: string,
): number | undefined {
  return parseQuantity(resources?.limits?.[resource] ?? '0') || undefined;
}

/** The engines would accept these, and then harm the node or do nothing. */
function requireContained(pod: V1Pod, fault: BasicFault): void {
  const { name } = pod.metadata!;
  if (pod.spec!.hostNetwork && NETWORK_FAULT_TYPES.includes(fault.type))
    throw new CannotInject(
      `${name} has hostNetwork, so ${fault.type} would hit the whole node.`,
      'Use pod-kill.',
    );

  const [container, resource] = [containerOf(pod, fault), STRESSED[fault.type]];
  if (resource && !limitOf(container, resource)) {
    throw new CannotInject(
      `${container.name} in ${name} has no ${resource} limit, so stress would hit the whole node.`,
      `Set its resources.limits.${resource}.`,
    );
  }
  if (
    container.securityContext?.readOnlyRootFilesystem &&
    WRITES_IN_CONTAINER.includes(fault.type)
  )
    throw new CannotInject(
      `${container.name} in ${name} has a read-only root filesystem, to which the engine writes for ${fault.type}.`,
      'Use the Kubernetes runner.',
    );
  const mesh = meshOf(pod);
  if (mesh && fault.type === 'http-error')
    throw new CannotInject(
      `HTTP errors cannot be injected through ${mesh.name}.`,
      "Use the mesh's own fault injection.",
    );
}

function httpPortOf(
  { request, target }: PodFacts,
  pod: V1Pod,
): number | undefined {
  if (request.fault.type !== 'http-error' || request.dependency)
    return undefined;
  const { service } = request.target;
  const served = servedPorts(pod, target).filter(
    ({ name }) => !name?.includes('metrics'),
  );
  const plain = served.find(port => !otherProtocol(service, port));
  if (plain || served.length === 0) return plain?.port;
  throw new CannotInject(
    `HTTP errors need plain HTTP/1, and ${
      service.id
    } is called over ${otherProtocol(service, served[0])}.`,
    'Use latency or connection-timeout.',
  );
}

function dependencyOf({
  request,
  dependency: workload,
}: PodFacts): ManifestRequest['dependency'] {
  if (!request.dependency) return undefined;
  const { service, deployment } = request.dependency;
  const outside = [outsideHost(service)?.host ?? []].flat();
  const addresses = [
    ...(workload ? destinationsOf(workload) : []).map(({ host }) => host),
    ...outside,
  ];
  if (addresses.length === 0)
    throw new CannotInject(
      `${service.id} has no known address.`,
      'Give it a Service, or annotate it with its host.',
    );
  return {
    addresses: [...new Set(addresses)],
    hostNames: [
      ...(deployment?.hosts ?? []),
      ...outside.filter(host => !isIP(host)),
    ],
  };
}

/** Names the pods and addresses of a fault. Throws `CannotInject` where no engine could do it safely. */
export function toManifestRequest(facts: PodFacts): ManifestRequest {
  const { drillId, fault, target, replicas } = facts.request;
  const victims = victimsOf(facts);
  for (const pod of victims) requireContained(pod, fault);
  const container = containerOf(victims[0], fault);
  return {
    name: faultName(drillId),
    namespace: target.deployment.namespace,
    labels: { [LABELS.drill]: drillId },
    pods: { names: replicas },
    fault,
    container: {
      name: container.name,
      memoryLimitBytes: limitOf(container, 'memory'),
      storageLimitBytes: limitOf(container, 'ephemeral-storage'),
    },
    httpPort: httpPortOf(facts, victims[0]),
    dependency: dependencyOf(facts),
  };
}
