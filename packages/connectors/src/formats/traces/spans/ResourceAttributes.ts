import { UNKNOWN_SERVICE } from './Span';
import { MAX_NAME_LENGTH, serviceKey } from './serviceKey';

/** What tells who sent a span, under OpenTelemetry's names. */
const SPELLINGS = {
  name: ['service.name'],
  namespace: ['service.namespace'],
  kubernetesNamespace: ['k8s.namespace.name'],
  environment: ['deployment.environment.name', 'deployment.environment'],
  workload: [
    ...['deployment', 'statefulset', 'daemonset', 'cronjob'].map(
      kind => `k8s.${kind}.name`,
    ),
    'faas.name',
    'aws.ecs.task.family',
  ],
  pod: ['k8s.pod.name'],
  container: ['k8s.container.name', 'container.name'],
};

export type ResourceAttributes = { [name in keyof typeof SPELLINGS]?: string };

export const RESOURCE_ATTRIBUTE_BY_KEY = new Map(
  Object.entries(SPELLINGS).flatMap(([name, keys]) =>
    keys.map(key => [key, name as keyof ResourceAttributes] as const),
  ),
);

const PLACEHOLDER =
  /^(unknown([ _-]service)?(:.*)?|(missing|empty)-service-name|unnamed[ _-].*service|otlpresourcenoservicename|undefined|null|\s*)$/i;

/** Whether an SDK or a store made this name up, for a service that gave none. */
export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

/** The `serviceKey` of a span's sender. */
export function senderOf(found: ResourceAttributes): string {
  const { name = '', workload, pod, container } = found;
  const known = isPlaceholder(name) ? workload ?? pod ?? container : name;
  return serviceKey({
    name: (known || name.trim() || UNKNOWN_SERVICE).slice(0, MAX_NAME_LENGTH),
    namespace: found.namespace?.slice(0, MAX_NAME_LENGTH),
    kubernetesNamespace: found.kubernetesNamespace?.slice(0, MAX_NAME_LENGTH),
    workload: workload?.slice(0, MAX_NAME_LENGTH),
    environment: found.environment?.slice(0, MAX_NAME_LENGTH),
  });
}
