import { ANNOTATIONS, Service } from '@faultline/plugin-chaos-common';
import type { V1EndpointSlice, V1Pod } from '@kubernetes/client-node';
import {
  lastingContainers,
  MESH_PROXIES,
} from '../../../environment/containers';
import { Destination } from '../protocol';
import { portNumber } from './podTraits';
import { CannotInject, KubernetesWorkload } from './PodFacts';

export interface NamedPort {
  port: number;
  name?: string;
  appProtocol?: string;
}

export type NamedDestination = Destination & NamedPort;

const HOST_AND_PORT =
  /^(?:\[([0-9a-f:.]+)\]|([a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?)\.?):(\d{1,5})$/;
const TLS_PORTS = [443, 8443];
const NOT_PLAIN_HTTP =
  /^(?:kubernetes\.io\/)?(https|tls|wss|grpc|http2|h2c|tcp|udp|mongo|mysql|postgres|redis|amqp|kafka)/i;

/** What a port speaks, unless that is plain HTTP/1 or nothing says otherwise. */
export function otherProtocol(
  service: Service,
  { port, name, appProtocol }: NamedPort,
): string | undefined {
  const annotated = service.annotations[ANNOTATIONS.protocol]
    ?.trim()
    .toLowerCase();
  if (annotated && annotated !== 'http') return annotated;
  const label = appProtocol ?? name ?? '';
  const declared = NOT_PLAIN_HTTP.exec(label)?.[1].toLowerCase();
  if (declared && (appProtocol || declared !== 'tcp' || !annotated))
    return declared;
  if (annotated || /^http/i.test(label)) return undefined;
  if (TLS_PORTS.includes(port)) return 'https';
  return ['database', 'queue'].includes(service.type ?? '') ? 'tcp' : undefined;
}

/** The ports on which a pod is called: those of its Services, else those that it declares. */
export function servedPorts(
  pod: V1Pod,
  { services }: KubernetesWorkload,
): NamedPort[] {
  const containers = lastingContainers(pod.spec!).filter(
    ({ name }) => !MESH_PROXIES.includes(name),
  );
  const published = services
    .flatMap(service => service.spec?.ports ?? [])
    .flatMap(({ targetPort, port, name, appProtocol }) => {
      const number = portNumber(containers, targetPort ?? port);
      return number ? [{ port: number, name, appProtocol }] : [];
    });
  if (published.length > 0) return published;
  return containers
    .flatMap(({ ports }) => ports ?? [])
    .map(({ containerPort, name }) => ({ port: containerPort, name }));
}

export function outsideHost(service: Service): Destination | undefined {
  const text = service.annotations[ANNOTATIONS.host];
  if (text === undefined) return undefined;
  const [, address, name, port] =
    HOST_AND_PORT.exec(text.trim().toLowerCase()) ?? [];
  if (!(Number(port) >= 1 && Number(port) <= 65_535)) {
    throw new CannotInject(
      `The ${ANNOTATIONS.host} annotation of ${service.id} is not a host and a port.`,
      'Write it like api.example.com:443.',
    );
  }
  return { host: address ?? name, port: Number(port) };
}

export function endpointsOf(slices: V1EndpointSlice[]): NamedDestination[] {
  return slices.flatMap(({ endpoints, ports }) =>
    (endpoints ?? [])
      .flatMap(({ addresses }) => addresses)
      .flatMap(host =>
        (ports ?? []).flatMap(({ port, name, appProtocol }) =>
          port ? [{ host, port, name, appProtocol }] : [],
        ),
      ),
  );
}

/** Every address at which a workload is called: its Services' own, and their endpoints'. */
export function destinationsOf({
  services,
  slices,
  pods,
}: KubernetesWorkload): NamedDestination[] {
  const ofServices = services.flatMap(({ metadata, spec }) => {
    const isHeadless = spec?.clusterIP === 'None';
    // A headless Service's name is looked up again and again, which follows its pods.
    const hosts = isHeadless
      ? [`${metadata!.name}.${metadata!.namespace}.svc`]
      : spec?.clusterIPs ?? [];
    return (spec?.ports ?? []).flatMap(
      ({ port, targetPort, name, appProtocol }) => {
        const called =
          (isHeadless &&
            portNumber(pods[0]?.spec?.containers ?? [], targetPort ?? port)) ||
          port;
        return hosts.map(host => ({ host, port: called, name, appProtocol }));
      },
    );
  });
  return [...ofServices, ...endpointsOf(slices)];
}

/** The names of a workload's Services and of the pods under them, without the cluster's domain. */
export function namesOf({ services, slices }: KubernetesWorkload): string[] {
  return services.flatMap(({ metadata }) => {
    const name = `${metadata!.name}.${metadata!.namespace}.svc.`;
    const members = slices
      .filter(
        slice =>
          slice.metadata?.labels?.['kubernetes.io/service-name'] ===
          metadata!.name,
      )
      .flatMap(({ endpoints }) => endpoints ?? [])
      .flatMap(({ hostname }) => (hostname ? [`${hostname}.${name}`] : []));
    return [name, ...members];
  });
}
