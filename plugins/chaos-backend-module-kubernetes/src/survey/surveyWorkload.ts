import { USUAL_METRICS_PATHS } from '@faultline/connectors';
import type { V1Ingress, V1Pod, V1Service } from '@kubernetes/client-node';
import { Cluster } from '../cluster';
import { applicationsOf } from '../environment/containers';
import { getThroughProxy } from '../environment/getThroughProxy';
import { choosePodPort, chooseServicePort } from '../environment/httpPort';
import {
  KubernetesWorkload,
  ownerNamedBy,
} from '../environment/KubernetesWorkload';
import { scrapeOf } from '../environment/scrapeOf';
import { isReady, podsOf, servicesOf } from '../environment/workloadParts';

const PAGE_TIMEOUT_MS = 5000;
const MAX_ROUTES = 4;
/** Stores and brokers, which would log a GET as an intrusion or never answer it. */
const OTHER_PROTOCOLS =
  /^(amqp|kafka|memcache|mongo|mysql|nats|postgres|redis)|^(3306|4222|5432|5672|6379|9092|11211|27017)$/;

export interface FoundWorkload {
  name: string;
  /** As the workload itself names it. */
  owner?: string;
  /** The paths that answered a GET with success, for load. */
  routes: string[];
  metricsPath?: string;
  probe?: { path: string; port?: number };
}

interface Surroundings {
  pods: V1Pod[];
  services: V1Service[];
  ingresses: V1Ingress[];
}

function ingressPaths(services: V1Service[], ingresses: V1Ingress[]): string[] {
  const names = services.map(({ metadata }) => metadata!.name);
  return ingresses
    .flatMap(({ spec }) => spec?.rules ?? [])
    .flatMap(({ http }) => http?.paths ?? [])
    .filter(({ backend }) => names.includes(backend.service?.name))
    .flatMap(({ path }) => (path && /^[\w/.-]+$/.test(path) ? path : []));
}

function readinessProbeOf(pod: V1Pod): FoundWorkload['probe'] {
  for (const { readinessProbe, ports } of applicationsOf(pod)) {
    const { path = '/', port, scheme } = readinessProbe?.httpGet ?? {};
    const number =
      ports?.find(({ name }) => name && name === port)?.containerPort ??
      Number(port);
    if (number && scheme !== 'HTTPS')
      return { path: path.replace(/^\/*/, '/'), port: number };
  }
  return undefined;
}

/** What one ready pod of a workload answers. It sends a few GET requests, and nothing else. */
export async function surveyWorkload(
  cluster: Cluster,
  workload: KubernetesWorkload,
  around: Surroundings,
): Promise<FoundWorkload> {
  const name = workload.metadata!.name!;
  const found = { name, owner: ownerNamedBy(workload) || undefined };
  const pod = podsOf(workload, around.pods).find(isReady);
  if (!pod) return { ...found, routes: [] };
  const services = servicesOf(workload, around.services);
  const servicePort = chooseServicePort(name, services)?.port;

  async function bodyOf(path: string): Promise<string | undefined> {
    const address = choosePodPort(pod!, path, servicePort);
    const kinds = [address?.port, servicePort?.appProtocol, servicePort?.name];
    const isOwnPort =
      address?.port === choosePodPort(pod!, '', servicePort)?.port;
    if (
      !address ||
      (isOwnPort && kinds.some(kind => OTHER_PROTOCOLS.test(`${kind}`)))
    )
      return undefined;
    const reply = await getThroughProxy(
      cluster,
      { pod: pod!, ...address, path },
      AbortSignal.timeout(PAGE_TIMEOUT_MS),
    ).catch(error => {
      // A refusal would make every workload look silent.
      if (error.status) throw error;
    });
    return reply && reply.status < 300 ? reply.body : undefined;
  }
  async function answering(paths: string[], body = /^/): Promise<string[]> {
    const unique = [...new Set(paths)].slice(0, MAX_ROUTES);
    const bodies = await Promise.all(unique.map(bodyOf));
    return unique.filter((_, at) => bodies[at]?.match(body));
  }

  const [routes, [metricsPath]] = await Promise.all([
    servicePort
      ? answering(['/', ...ingressPaths(services, around.ingresses)])
      : [],
    answering(
      [scrapeOf(pod).path ?? '/metrics', ...USUAL_METRICS_PATHS],
      /^# TYPE /m,
    ),
  ]);
  const probe =
    readinessProbeOf(pod) ?? (routes[0] ? { path: routes[0] } : undefined);
  return { ...found, routes, metricsPath, probe };
}
