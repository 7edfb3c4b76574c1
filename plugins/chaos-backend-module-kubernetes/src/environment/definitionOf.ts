import { Definition } from '@faultline/plugin-chaos-common';
import type {
  V1Container,
  V1Pod,
  V1PodSpec,
  V1Service,
  V2HorizontalPodAutoscaler,
} from '@kubernetes/client-node';
import { applicationsOf, lastingContainers, programOf } from './containers';
import { chooseServicePort } from './httpPort';
import { KubernetesWorkload } from './KubernetesWorkload';
import { selects } from './labelSelector';
import { isLive, podsOf } from './workloadParts';

/** Two replicas of these would each keep their own data, or do the same work twice. */
const SINGLETON =
  /(^|-)(db|database|cache|redis|valkey|memcached|postgres(ql)?|mysql|mariadb|mssql|mongo(db)?|cassandra|clickhouse|elasticsearch|opensearch|etcd|zookeeper|kafka|rabbitmq|activemq|nats|mosquitto|minio|influxdb|neo4j|qdrant|prometheus|beat|cron|scheduler)(-|$)/;
/** Volumes of which each pod gets its own. */
const OWN_VOLUMES = [
  'configMap',
  'secret',
  'projected',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'csi',
  'image',
];

const TOPOLOGY_KEYS = {
  zones: 'topology.kubernetes.io/zone',
  nodes: 'kubernetes.io/hostname',
};

function isScalable(
  { kind, metadata, spec }: KubernetesWorkload,
  applications: V1Container[],
  services: V1Service[],
): boolean {
  const pod = spec!.template.spec!;
  const names = applications.flatMap(each => [each.name, programOf(each)]);
  return (
    ['Deployment', 'Rollout'].includes(kind!) &&
    // Its author wants never to have two at once.
    spec!.strategy?.type !== 'Recreate' &&
    // What nobody calls may be a job that must run once.
    services.length > 0 &&
    !pod.hostNetwork &&
    lastingContainers(pod).every(({ ports = [] }) =>
      ports.every(({ hostPort }) => !hostPort),
    ) &&
    (pod.volumes ?? []).every(volume =>
      OWN_VOLUMES.some(source => source in volume),
    ) &&
    ![metadata!.name!, ...names].some(name => SINGLETON.test(name))
  );
}

/** The container's port to which a Service leads. A Service of several ports may list some on which nothing listens. */
function servingPort(
  name: string,
  { ports = [] }: V1Container,
  pod: V1PodSpec,
  services: V1Service[],
): number | undefined {
  const routed = services.filter(({ spec }) => spec!.clusterIP !== 'None');
  const chosen =
    chooseServicePort(name, routed) ?? chooseServicePort(name, routed, 'grpc');
  if (!chosen || (chosen.port.protocol ?? 'TCP') !== 'TCP') return undefined;
  const target = chosen.port.targetPort ?? chosen.port.port;
  const isOnlyOne =
    pod.containers.length === 1 && chosen.service.spec!.ports!.length === 1;
  return isOnlyOne && typeof target === 'number'
    ? target
    : ports.find(port => [port.name, port.containerPort].includes(target))
        ?.containerPort;
}

function httpHostOf(services: V1Service[]): string | undefined {
  const [{ metadata, spec } = {}, other] = services;
  const speaksHttp = spec?.ports?.some(({ appProtocol, name }) =>
    /^(http2?|grpc)(-|$)/.test(appProtocol ?? name ?? ''),
  );
  return speaksHttp && !other
    ? `${metadata!.name}.${metadata!.namespace}.svc.cluster.local`
    : undefined;
}

/** Gives nothing for a workload that an operator writes, since no file defines it. `services` are its own. */
export function definitionOf(
  workload: KubernetesWorkload,
  pods: V1Pod[],
  services: V1Service[],
  autoscaler: V2HorizontalPodAutoscaler | undefined,
): Definition | undefined {
  const { name, labels = {}, ownerReferences = [] } = workload.metadata!;
  if (ownerReferences.some(owner => owner.controller)) return undefined;
  const { template, selector } = workload.spec!;
  const pod = template.spec!;
  const own = podsOf(workload, pods);
  const applications = applicationsOf({
    metadata: { ...template.metadata, name },
    spec: pod,
  });
  const serving = applications.length === 1 ? applications[0] : undefined;
  const port = serving && servingPort(name!, serving, pod, services);
  const selectsOnlyOwn =
    !selector.matchExpressions?.length &&
    pods.every(
      each =>
        own.includes(each) ||
        !isLive(each) ||
        !selects(selector, each.metadata!.labels),
    );
  return {
    chart: (
      labels['helm.sh/chart'] ??
      (labels.heritage && labels.chart)
    )?.replace(/-v?\d+\.\d+\.\d+.*$/, ''),
    // An autoscaler that may add replicas is its owner's word that there can be several.
    scalable: autoscaler
      ? autoscaler.spec!.maxReplicas > 1 &&
        autoscaler.spec!.minReplicas !== 0 &&
        !autoscaler.metadata!.ownerReferences?.length
      : isScalable(workload, applications, services),
    autoscaler: autoscaler?.metadata!.name,
    minReplicas: autoscaler && (autoscaler.spec!.minReplicas ?? 1),
    spreadOver: (['zones', 'nodes'] as const).filter(over =>
      pod.topologySpreadConstraints?.some(
        ({ topologyKey }) => topologyKey === TOPOLOGY_KEYS[over],
      ),
    ),
    selector: selectsOnlyOwn ? selector.matchLabels : undefined,
    unprobed:
      port && !pod.containers.some(each => each.readinessProbe)
        ? { container: serving.name, port }
        : undefined,
    abrupt:
      port && !serving.lifecycle?.preStop
        ? {
            container: serving.name,
            graceSeconds: pod.terminationGracePeriodSeconds ?? 30,
          }
        : undefined,
    istio: own.some(
      ({ spec }) =>
        spec &&
        lastingContainers(spec).some(each => each.name === 'istio-proxy'),
    ),
    httpHost: httpHostOf(services),
  };
}
