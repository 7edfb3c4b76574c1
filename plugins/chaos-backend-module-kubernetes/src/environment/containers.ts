import type {
  V1Container,
  V1ContainerStatus,
  V1Pod,
  V1PodSpec,
} from '@kubernetes/client-node';

export const MESH_PROXIES = [
  'istio-proxy',
  'linkerd-proxy',
  'kuma-sidecar',
  'consul-dataplane',
  'envoy-sidecar',
];

const HELPER =
  /(^|-)(sidecar|exporter|reloader|envoy|daprd|fluent-?bit|fluentd|filebeat|promtail|pgbouncer|otc-container|queue-proxy|(cloud-?sql|oauth2?|kube-rbac)-proxy|(vault|datadog|jaeger)-agent|(otel|opentelemetry)-collector)(-|$)/;
const NAME_LABELS = [
  'app.kubernetes.io/name',
  'app',
  'k8s-app',
  'backstage.io/kubernetes-id',
];
/** What a controller adds to its own name. Generated parts have no vowels. */
const POD_SUFFIX = /(-[b-df-hj-np-tv-xz2-9]{5,10}){1,2}$|-\d+$/;

/** Those that run as long as the pod does: its containers, and its native sidecars. */
export function lastingContainers({
  containers,
  initContainers = [],
}: V1PodSpec): V1Container[] {
  return [
    ...containers,
    ...initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always'),
  ];
}

export function statusOf(
  pod: V1Pod | undefined,
  container: string | undefined,
): V1ContainerStatus | undefined {
  const { containerStatuses = [], initContainerStatuses = [] } =
    pod?.status ?? {};
  return [...containerStatuses, ...initContainerStatuses].find(
    ({ name }) => name === container,
  );
}

export function programOf({ image = '' }: V1Container): string {
  return image.split('@')[0].split('/').at(-1)!.split(':')[0];
}

/** The containers that may be the application: one, unless nothing tells them apart. */
export function applicationsOf({ metadata, spec }: V1Pod): V1Container[] {
  const { name = '', labels = {}, annotations = {} } = metadata ?? {};
  const names = [
    name.replace(POD_SUFFIX, ''),
    ...NAME_LABELS.map(key => labels[key]),
  ];
  const preferred = annotations['kubectl.kubernetes.io/default-container'];
  // Istio's injector names the first container, whatever that is.
  const isOwnersWord =
    !annotations['sidecar.istio.io/status'] ||
    preferred !==
      spec!.containers.find(each => each.name !== 'istio-proxy')?.name;
  const evidence: ((container: V1Container) => unknown)[] = [
    container => isOwnersWord && container.name === preferred,
    container => names.includes(container.name),
    container =>
      !MESH_PROXIES.includes(container.name) &&
      !HELPER.test(container.name) &&
      !HELPER.test(programOf(container)),
    container => container.image && names.includes(programOf(container)),
    container => /^(app|application|main|user-container)$/.test(container.name),
    container => container.readinessProbe || container.ports?.length,
    container => container.name === preferred,
  ];
  return evidence.reduce((left, speaksFor) => {
    const fitting = left.filter(speaksFor);
    return fitting.length > 0 ? fitting : left;
  }, spec!.containers);
}
