import { Peer, SweepPlan } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import {
  Destination,
  MAX_DESTINATIONS,
  PROXY_GROUP,
  SweepSpec,
} from '../protocol';
import { asRoot, ContainerPlan } from './ContainerPlan';
import { CannotInject, KubernetesWorkload } from './PodFacts';
import { meshOf } from './podTraits';
import { destinationsOf, otherProtocol, outsideHost } from './ports';

/** A port that is only called "tcp" may well speak HTTP, and the proxy passes on what does not. */
const READABLE = [undefined, 'grpc', 'http2', 'h2c', 'tcp'];
const ENCRYPTED = ['https', 'tls', 'wss'];

/** Where each dependency is called in a protocol that carries a mark, or why it is not. */
export function sweptDestinations(
  dependencies: (Peer & { workload?: KubernetesWorkload })[],
): Pick<SweepSpec, 'destinations'> & Pick<SweepPlan, 'leftOut'> {
  const destinations: SweepSpec['destinations'] = {};
  const leftOut: SweepPlan['leftOut'] = {};
  const taken = new Set<string>();
  for (const { service, workload } of dependencies) {
    const { id, type = '' } = service;
    const outside = outsideHost(service);
    const all = [
      ...(workload ? destinationsOf(workload) : []),
      ...(outside ? [outside] : []),
    ];
    const protocols = all.map(port => otherProtocol(service, port));
    const isStore = ['database', 'queue'].includes(type);
    const own: Destination[] = all
      .filter((_, index) => READABLE.includes(protocols[index]))
      .filter(port => !isStore || otherProtocol(service, port) !== 'tcp')
      .map(({ host, port }) => ({ host, port }))
      .filter(
        ({ host, port }) =>
          !taken.has(`${host} ${port}`) && taken.add(`${host} ${port}`),
      );
    const [protocol] = protocols.filter(Boolean);
    if (own.length > 0 && taken.size <= MAX_DESTINATIONS)
      destinations[id] = own;
    else if (all.length === 0)
      leftOut[
        id
      ] = `${id} has no known address: it has no Service here, and no faultline/host annotation.`;
    else if (own.length > 0 || !protocol)
      leftOut[
        id
      ] = `${id} shares its address with another dependency, or has too many.`;
    else
      leftOut[id] = `${id} is called over ${
        ENCRYPTED.includes(protocol) ? 'TLS' : protocol
      }, in which no mark can be read.`;
  }
  return { destinations, leftOut };
}

export function planSweep(spec: SweepSpec, pod: V1Pod): ContainerPlan {
  const { name } = pod.metadata!;
  const mesh = meshOf(pod);
  const obstacle =
    (pod.spec?.os?.name === 'windows' &&
      'runs on Windows, and the toolbox needs Linux') ||
    (pod.spec?.hostNetwork &&
      "uses the node's network, so a proxy would take the whole node's calls") ||
    (mesh && `is in ${mesh.name}, which redirects and encrypts its calls`);
  if (obstacle)
    throw new CannotInject(`${name} ${obstacle}.`, 'It can have no proxy.');
  return {
    spec,
    securityContext: { ...asRoot('NET_ADMIN'), runAsGroup: PROXY_GROUP },
    notes: [
      'Connections that are open when a proxy begins and ends are closed once, each at an idle moment if it has one.',
    ],
  };
}
