import type { V1Container, V1Pod } from '@kubernetes/client-node';
import { CannotInject } from './PodFacts';

const SIDECARS = [
  'istio-proxy',
  'linkerd-proxy',
  'kuma-sidecar',
  'consul-dataplane',
  'envoy-sidecar',
];

export function allContainers({ spec }: V1Pod): V1Container[] {
  return [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])];
}

export function meshOf(
  pod: V1Pod,
): { kind: 'sidecar' | 'ambient'; name: string } | undefined {
  const sidecar = allContainers(pod).find(({ name }) =>
    SIDECARS.includes(name),
  );
  if (sidecar)
    return { kind: 'sidecar', name: `the mesh sidecar ${sidecar.name}` };
  const isAmbient =
    pod.metadata?.annotations?.['ambient.istio.io/redirection'] === 'enabled';
  return isAmbient
    ? { kind: 'ambient', name: "Istio's ambient mesh" }
    : undefined;
}

/** The container that was asked for, else the pod's default, else its first that is not a mesh's. */
export function chooseContainer(
  pod: V1Pod,
  asked: string | undefined,
): V1Container {
  const containers = pod.spec!.containers;
  if (asked) {
    const found = containers.find(({ name }) => name === asked);
    if (found) return found;
    throw new CannotInject(
      `${pod.metadata!.name} has no container ${asked}.`,
      `Name one of: ${containers.map(({ name }) => name).join(', ')}.`,
    );
  }
  const preferred =
    pod.metadata?.annotations?.['kubectl.kubernetes.io/default-container'];
  return (
    containers.find(({ name }) => name === preferred) ??
    containers.find(({ name }) => !SIDECARS.includes(name)) ??
    containers[0]
  );
}

/** A port that may be given by its name. */
export function portNumber(
  containers: V1Container[],
  port: number | string,
): number | undefined {
  if (typeof port === 'number') return port;
  return containers
    .flatMap(({ ports }) => ports ?? [])
    .find(({ name }) => name === port)?.containerPort;
}

export function probePorts(pod: V1Pod): number[] {
  const ports = allContainers(pod).flatMap(container =>
    [
      container.livenessProbe,
      container.readinessProbe,
      container.startupProbe,
    ].flatMap(probe => {
      const port = (probe?.httpGet ?? probe?.tcpSocket ?? probe?.grpc)?.port;
      return (port && portNumber([container], port)) || [];
    }),
  );
  return [...new Set(ports)];
}

const UNIT_POWERS = 'KMGTPE';

/** A Kubernetes quantity, such as `128Mi`, `1G` or `129e6`. */
export function parseQuantity(quantity: string): number {
  const [, number, unit, binary] = /^(.*?)(?:([mkKMGTPE])(i)?)?$/.exec(
    quantity,
  )!;
  if (!unit) return Number(number);
  if (unit === 'm') return Number(number) / 1000;
  return (
    Number(number) *
    (binary ? 1024 : 1000) ** (UNIT_POWERS.indexOf(unit.toUpperCase()) + 1)
  );
}
