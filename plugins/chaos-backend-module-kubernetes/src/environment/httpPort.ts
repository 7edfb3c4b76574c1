import type { V1Pod, V1Service, V1ServicePort } from '@kubernetes/client-node';
import { lastingContainers, MESH_PROXIES } from './containers';
import { annotatedScrapeOf, scrapeOf } from './scrapeOf';

interface NamedPort {
  name?: string;
  protocol?: string;
  appProtocol?: string;
}

export type Scheme = 'http' | 'https';

const kindOf = ({ appProtocol, name }: NamedPort): string =>
  appProtocol ?? name ?? '';

const isGrpc = (port: NamedPort): boolean => kindOf(port).includes('grpc');

export function schemeOf(port: NamedPort): Scheme {
  return kindOf(port).startsWith('https') ? 'https' : 'http';
}

/** The port most likely to serve users' HTTP requests: one named so, or else the first not named otherwise. */
function chooseHttpPort<T extends NamedPort>(ports: T[]): T | undefined {
  const candidates = ports.filter(
    port =>
      (port.protocol ?? 'TCP') === 'TCP' &&
      !/grpc|metrics|admin|health|prom/.test(
        `${port.name} ${port.appProtocol}`,
      ),
  );
  return (
    candidates.find(port => /^(http|web)(-|$)/.test(kindOf(port))) ??
    candidates.find(port => schemeOf(port) === 'https') ??
    candidates[0]
  );
}

/** One named so, or one for HTTP/2, or else the port that serves HTTP, which may serve both. */
function chooseGrpcPort<T extends NamedPort>(ports: T[]): T | undefined {
  const named = (pattern: RegExp): T | undefined =>
    ports.find(port => pattern.test(`${port.name} ${port.appProtocol}`));
  return named(/grpc(?!-?web)/) ?? named(/h2c|http2/) ?? chooseHttpPort(ports);
}

/** Of a workload's Services, prefers one with a cluster IP, and then the workload's namesake. */
export function chooseServicePort(
  workloadName: string,
  services: V1Service[],
  protocol?: 'grpc',
): { service: V1Service; port: V1ServicePort } | undefined {
  const merit = ({ metadata, spec }: V1Service) =>
    2 * Number(spec!.clusterIP !== 'None') +
    Number(metadata!.name === workloadName);
  return [...services]
    .sort((a, b) => merit(b) - merit(a))
    .flatMap(service => {
      const choose = protocol ? chooseGrpcPort : chooseHttpPort;
      const port = choose(service.spec!.ports ?? []);
      return port ? [{ service, port }] : [];
    })
    .sort((a, b) => Number(isGrpc(b.port)) - Number(isGrpc(a.port)))[0];
}

/** Where a pod serves this path: its metrics port for its metrics, or else where its Service leads. */
export function choosePodPort(
  pod: V1Pod,
  path: string,
  servicePort?: V1ServicePort,
): { scheme: Scheme; port: number } | undefined {
  const declared = lastingContainers(pod.spec!)
    .filter(({ name }) => !MESH_PROXIES.includes(name))
    .flatMap(({ ports = [] }) => ports);
  const scrape = [scrapeOf(pod), annotatedScrapeOf(pod)].find(
    each => path === (each.path ?? '/metrics'),
  );
  const metricsPort =
    scrape &&
    (Number(scrape.port) ||
      declared.find(({ name }) => name?.includes('metrics'))?.containerPort);
  if (metricsPort)
    return {
      port: metricsPort,
      scheme: scrape.scheme === 'https' ? 'https' : 'http',
    };
  const target = servicePort?.targetPort ?? servicePort?.port;
  if (typeof target === 'number')
    return { port: target, scheme: schemeOf(servicePort!) };
  const named = target
    ? declared.find(({ name }) => name === target)
    : chooseHttpPort(declared);
  return (
    named && {
      port: named.containerPort,
      scheme: schemeOf(servicePort ?? named),
    }
  );
}
