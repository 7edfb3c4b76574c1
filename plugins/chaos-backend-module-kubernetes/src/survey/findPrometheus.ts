import { looksLikeProduction } from '@faultline/plugin-chaos-common';
import type { V1Service } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../cluster';

const TIMEOUT_MS = 5000;
const MAX_CANDIDATES = 8;
const SERVER = /prometheus|thanos-query|victoria-?metrics|vmsingle/;
const COMPANION =
  /adapter|agent|alertmanager|exporter|grafana|operator|pushgateway|state-metrics/;

export interface FoundPrometheus {
  namespace: string;
  /** With its port, as the API server's proxy names it. */
  service: string;
  /** Below the API server's address. */
  path: string;
}

function toCandidates({ metadata, spec }: V1Service): FoundPrometheus[] {
  const [name, namespace] = [metadata!.name!, metadata!.namespace!];
  const port = spec?.ports?.find(({ name: kind }) => !kind?.includes('grpc'));
  if (!port || !SERVER.test(name) || COMPANION.test(name)) return [];
  if (looksLikeProduction(`${namespace}/${name}`)) return [];
  const service = `${name}:${port.port}`;
  const path = `${resourcePath('v1', namespace, 'services')}/${service}/proxy`;
  return [{ namespace, service, path }];
}

/** The first Prometheus in the cluster that scrapes something in these namespaces. */
export async function findPrometheus(
  cluster: Cluster,
  namespaces: string[],
): Promise<FoundPrometheus | undefined> {
  const services = await cluster
    .list<V1Service>('/api/v1/services', {}, AbortSignal.timeout(TIMEOUT_MS))
    // Not everybody may look beyond their namespaces.
    .catch(() => []);
  const candidates = services.flatMap(toCandidates).slice(0, MAX_CANDIDATES);
  const query = ['namespace', 'kubernetes_namespace']
    .map(label => `count(up{${label}=~"${namespaces.join('|')}"} == 1)`)
    .join(' or ');
  const scrapes = await Promise.all(
    candidates.map(({ path }) =>
      cluster
        .request<{ data: { result: unknown[] } }>(
          { path: `${path}/api/v1/query`, query: { query } },
          AbortSignal.timeout(TIMEOUT_MS),
        )
        .then(({ data }) => data.result.length > 0)
        .catch(() => false),
    ),
  );
  return candidates.find((_, at) => scrapes[at]);
}
