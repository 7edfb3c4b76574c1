/** What a series is about, whichever pod reported it. In each list, the first label that is present decides. */
export const WORKLOAD_LABELS = [
  'destination_workload',
  'deployment',
  'statefulset',
  'daemonset',
  'workload',
  'k8s_deployment_name',
  'k8s_statefulset_name',
  'exported_service',
  'exported_job',
];

export const POD_LABELS = [
  'exported_pod',
  'k8s_pod_name',
  'kubernetes_pod_name',
  'pod',
];

/** Names that a scrape's configuration or an application chooses. Several workloads may share one. */
export const NAME_LABELS = [
  'service_name',
  'service',
  'app',
  'app_kubernetes_io_name',
  'application',
  'job',
];

export const NAMESPACE_LABELS = [
  'destination_workload_namespace',
  'exported_namespace',
  'k8s_namespace_name',
  'kubernetes_namespace',
  'namespace',
];

/** What tells apart two installations with the same namespaces and names. */
export const PLACE_LABELS = [
  'cluster',
  'k8s_cluster_name',
  'kubernetes_cluster',
  'env',
  'environment',
  'deployment_environment',
  'deployment_environment_name',
  'region',
  'datacenter',
];

/** How a request or a pod fared. A healthy service has no series yet with the values that an alert looks for. */
export function isOutcomeLabel(name: string): boolean {
  return /(^|_)(code|status|error|exception|outcome|result|reason|phase|condition|classification|flags)(_|$)/.test(
    name,
  );
}
