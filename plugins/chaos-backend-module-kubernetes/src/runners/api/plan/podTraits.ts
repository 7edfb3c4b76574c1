import type { V1Container, V1Pod } from '@kubernetes/client-node';
import {
  applicationsOf,
  lastingContainers,
  MESH_PROXIES,
} from '../../../environment/containers';
import { CannotInject } from './PodFacts';

export function allContainers({ spec }: V1Pod): V1Container[] {
  return [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])];
}

export function meshOf(
  pod: V1Pod,
): { kind: 'sidecar' | 'ambient'; name: string } | undefined {
  const sidecar = allContainers(pod).find(({ name }) =>
    MESH_PROXIES.includes(name),
  );
  if (sidecar)
    return { kind: 'sidecar', name: `the mesh sidecar ${sidecar.name}` };
  const isAmbient =
    pod.metadata?.annotations?.['ambient.istio.io/redirection'] === 'enabled';
  return isAmbient
    ? { kind: 'ambient', name: "Istio's ambient mesh" }
    : undefined;
}

/** The container that was asked for, or else the one that is evidently the application. */
export function chooseContainer(
  pod: V1Pod,
  asked: string | undefined,
): V1Container {
  const lasting = lastingContainers(pod.spec!);
  const found = asked
    ? lasting.filter(({ name }) => name === asked)
    : applicationsOf(pod);
  if (found.length === 1) return found[0];
  throw new CannotInject(
    asked
      ? `${pod.metadata!.name} has no container ${asked}.`
      : `Nothing tells which container of ${
          pod.metadata!.name
        } is the application.`,
    `Give the fault's container, or annotate the pod with kubectl.kubernetes.io/default-container: one of ${lasting
      .map(({ name }) => name)
      .join(', ')}.`,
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
