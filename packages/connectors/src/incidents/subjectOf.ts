import { clusterHost, normaliseName } from '@faultline/core';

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
  /kube-state-metrics|kubelet|cadvisor|(node|blackbox)[-_]exporter|^blackbox|pushgateway|(otel|opentelemetry)-?col|^kubernetes-(pods|nodes|services?)|envoy-stats|^(istio|linkerd)-proxy$|ingress-nginx|^(unknown|pod)$/i;

/** The host that a probe asked. */
function probed(instance = ''): string | undefined {
  const host = /^https?:/.test(instance) ? URL.parse(instance)?.hostname : '';
  return host ? clusterHost(host)?.name ?? host : undefined;
}

/** The service that an alert is about, by the labels that are usual in Kubernetes. */
export function subjectOf(labels: Record<string, string>): string | undefined {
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
  // Kubernetes' own rules read an exporter, whatever that is called.
  const likely = /^Kube[A-Z]/.test(labels.alertname ?? '')
    ? [...inCluster, ...own]
    : [...own, ...inCluster];
  const names = [...valuesOf(ASKED), ...likely].filter(
    name => !REPORTER.test(name),
  );
  return names.find(name => !/exporter/i.test(name)) ?? names[0];
}
