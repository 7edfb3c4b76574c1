import { clusterHost, normaliseName } from '@faultline/core';

type Labels = Record<string, string>;

/** Prometheus gives these to what it scraped, which is the service unless that is an exporter. */
const SCRAPED = ['service', 'service_name', 'app', 'app_kubernetes_io_name'];
const WORKLOADS = [
  'deployment',
  'statefulset',
  'daemonset',
  'cronjob',
  'workload',
];
/** In a proxy's or a gateway's series, these name the service that was asked. */
const ASKED = [
  'exported_service',
  'destination_canonical_service',
  'destination_workload',
  'destination_service_name',
];
/** Programs that report on others, and are no service of their own. */
const REPORTER =
  /kube-state-metrics|kubelet|cadvisor|(node|blackbox)[-_]exporter|^blackbox|pushgateway|^kubernetes-(pods|nodes|services?)|envoy-stats|^(istio|linkerd)-proxy$|^(unknown|pod)$/i;
/** These report on others too, but are often services in the catalog. */
const MAY_REPORT = /exporter|(^|[-_/])(otel|opentelemetry)-?col|ingress-nginx/i;

/** The host that a probe asked. */
function probed(instance = ''): string | undefined {
  const host = /^https?:/.test(instance) ? URL.parse(instance)?.hostname : '';
  return host ? clusterHost(host)?.name ?? host : undefined;
}

/** Kubernetes' own rules read an exporter, whatever that is called. */
function isKubernetesRule({ alertname = '' }: Labels): boolean {
  return /^Kube[A-Z]/.test(alertname);
}

/** The names in an alert's labels, the likeliest first. */
function namesIn(labels: Labels): string[] {
  const valuesOf = (names: string[]): string[] =>
    names.flatMap(name => labels[name]?.trim() || []);
  const { pod, exported_pod: subjectPod = pod } = labels;
  const own = valuesOf([...SCRAPED, ...WORKLOADS, 'job', 'entity']);
  const inCluster = [
    ...valuesOf([...WORKLOADS, 'exported_job', 'horizontalpodautoscaler']),
    // A StatefulSet numbers its pods, and a DaemonSet gives them five characters.
    ...(subjectPod
      ? [
          normaliseName(subjectPod).replace(
            /-(\d+|[b-df-hj-np-tv-xz2-9]{5})$/,
            '',
          ),
        ]
      : []),
    ...valuesOf(['container']),
    probed(labels.instance) ?? [],
  ].flat();
  const likely = isKubernetesRule(labels)
    ? [...inCluster, ...own]
    : [...own, ...inCluster];
  return [...valuesOf(ASKED), ...likely].filter(name => !REPORTER.test(name));
}

/** The service that an alert is about, by the labels that are usual in Kubernetes. */
export function subjectOf(labels: Labels): string | undefined {
  const [first] = namesIn(labels);
  const isCertain =
    !MAY_REPORT.test(first ?? '') ||
    isKubernetesRule(labels) ||
    ASKED.some(label => labels[label]?.trim() === first);
  if (isCertain) return first;
  // Its own container and scrape job may be called anything.
  const others = namesIn({ ...labels, container: '', job: '' });
  return others.find(name => !MAY_REPORT.test(name)) ?? first;
}
