import { isIP } from 'node:net';
import { ANNOTATIONS, Service } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import { scrapeOf } from '../../../environment/scrapeOf';
import { FollowedEndpoints } from '../FaultState';
import {
  EdgeScope,
  InboundScope,
  MAX_DESTINATIONS,
  NetworkFault,
  PROXY_GROUP,
  Scope,
} from '../protocol';
import { asRoot, ContainerPlan } from './ContainerPlan';
import { meshOf, probePorts } from './podTraits';
import {
  destinationsOf,
  NamedPort,
  namesOf,
  otherProtocol,
  outsideHost,
  servedPorts,
} from './ports';
import { CannotInject, PodFacts, KubernetesWorkload } from './PodFacts';

const METRICS_PATH = /^\/[!-~]{0,100}$/;
const OUTBOUND_FAULTS = ['partition', 'dns-failure', 'pod-failure'];
const RECONNECT =
  'connections that are open when it begins and ends are closed once, so a call in flight at those moments can fail through no fault of the service.';

const NOTES: Partial<Record<NetworkFault['type'], string>> = {
  latency: `Where the kernel has no netem, a proxy does it, for TCP only. Then ${RECONNECT}`,
  'http-error': `A proxy does it: ${RECONNECT}`,
  'dns-failure':
    'Open connections that would hide the failure are closed once, so a call in flight can fail. Answers that the application has cached still work.',
  'pod-failure':
    'Probes and scrapes of the pod fail too. A liveness probe will restart its container, and the back-off can delay recovery.',
};

function plainHttpOnly<Port extends NamedPort>(
  fault: NetworkFault,
  service: Service,
  ports: Port[],
): Port[] {
  if (fault.type !== 'http-error') return ports;
  const plain = ports.filter(port => !otherProtocol(service, port));
  if (plain.length > 0) return plain;
  throw new CannotInject(
    `HTTP errors need plain HTTP/1, and ${
      service.id
    } is called over ${otherProtocol(service, ports[0])}.`,
    `Use latency, connection-timeout or partition, which work with any protocol, or correct its ${ANNOTATIONS.protocol} annotation.`,
  );
}

function edgeScope(
  fault: NetworkFault,
  { service }: Peer,
  workload: KubernetesWorkload | undefined,
): EdgeScope {
  const outside = outsideHost(service);
  const all = [
    ...(workload ? destinationsOf(workload) : []),
    ...(outside ? [outside] : []),
  ];
  if (all.length === 0) {
    throw new CannotInject(
      `${service.id} has no known address.`,
      `Give it a Service in this environment, or a ${ANNOTATIONS.host} annotation.`,
    );
  }
  const byAddress = new Map(
    plainHttpOnly(fault, service, all).map(({ host, port }) => [
      `${host} ${port}`,
      { host, port },
    ]),
  );
  if (byAddress.size > MAX_DESTINATIONS) {
    throw new CannotInject(
      `${service.id} has ${byAddress.size} addresses and ports, and a fault covers at most ${MAX_DESTINATIONS}.`,
      'Drill a smaller copy of it.',
    );
  }
  // A short name is looked up with the pod's search domains after it.
  const outsideNames =
    outside && !isIP(outside.host) ? [outside.host, `${outside.host}.`] : [];
  const names = [...(workload ? namesOf(workload) : []), ...outsideNames];
  if (fault.type === 'dns-failure' && names.length === 0) {
    throw new CannotInject(
      `${service.id} is called by its address, so no look-up can fail.`,
      'Use partition.',
    );
  }
  return {
    calls: 'edge',
    destinations: [...byAddress.values()],
    names: fault.type === 'dns-failure' ? names : [],
  };
}

/** Cilium, for one, swaps a Service's address for a pod's before any rule sees it, so later pods need rules too. */
function followedBy(
  fault: NetworkFault,
  { request, dependency }: PodFacts,
): FollowedEndpoints | undefined {
  // A dependency's names stay the same.
  if (!dependency?.services.length || fault.type === 'dns-failure')
    return undefined;
  const ports = plainHttpOnly(
    fault,
    request.dependency!.service,
    destinationsOf(dependency),
  );
  return {
    namespace: dependency.services[0].metadata!.namespace!,
    services: dependency.services.map(({ metadata }) => metadata!.name!),
    portNames: [...new Set(ports.map(({ name }) => name ?? ''))],
  };
}

function inboundScope(
  fault: NetworkFault,
  { request, target }: PodFacts,
  pod: V1Pod,
): InboundScope {
  const { service } = request.target;
  const served = servedPorts(pod, target).filter(
    ({ name }) => !/metrics/.test(name ?? ''),
  );
  if (served.length === 0) {
    throw new CannotInject(
      `${service.id} has no port on which it is called.`,
      'Aim the fault at one of its dependencies, or give it a Service.',
    );
  }
  const path = scrapeOf(pod).path ?? '';
  return {
    calls: 'inbound',
    ports: [
      ...new Set(plainHttpOnly(fault, service, served).map(({ port }) => port)),
    ],
    probePorts: probePorts(pod),
    metricsPath: METRICS_PATH.test(path) ? path : '/metrics',
  };
}

function scopeOf(fault: NetworkFault, facts: PodFacts, pod: V1Pod): Scope {
  const { dependency } = facts.request;
  if (dependency) return edgeScope(fault, dependency, facts.dependency);
  return OUTBOUND_FAULTS.includes(fault.type)
    ? { calls: 'outbound' }
    : inboundScope(fault, facts, pod);
}

function meshNotes(fault: NetworkFault, scope: Scope, pod: V1Pod): string[] {
  const mesh = meshOf(pod);
  if (!mesh) return [];
  const needsProxy = fault.type === 'latency' || fault.type === 'http-error';
  if (needsProxy || (mesh.kind === 'ambient' && scope.calls === 'inbound')) {
    throw new CannotInject(
      `This ${fault.type} cannot work through ${mesh.name}, which redirects and encrypts the pod's traffic.`,
      "Use partition, or the mesh's own fault injection.",
    );
  }
  return [
    `The pod's traffic goes through ${mesh.name}, whose own retries and timeouts shape what the service sees.`,
  ];
}

export function planNetworkFault(
  fault: NetworkFault,
  facts: PodFacts,
  pod: V1Pod,
): ContainerPlan {
  if (pod.spec?.hostNetwork) {
    throw new CannotInject(
      `${
        pod.metadata!.name
      } uses the node's network (hostNetwork), so a network fault would hit the whole node.`,
      'Use pod-kill.',
    );
  }
  const scope = scopeOf(fault, facts, pod);
  const notes = [...meshNotes(fault, scope, pod), NOTES[fault.type]];
  if (scope.calls === 'inbound') {
    notes.push(
      `It affects calls to port ${scope.ports.join(
        ', ',
      )}, but not port-forwards, nor calls from the pod's own node to a port that is probed.`,
    );
  }
  return {
    spec: { kind: 'network', fault, scope },
    securityContext: { ...asRoot('NET_ADMIN'), runAsGroup: PROXY_GROUP },
    follows: followedBy(fault, facts),
    notes: notes.flatMap(note => note ?? []),
  };
}
