import type { V1Pod } from '@kubernetes/client-node';

const ISTIO_PATH = '/stats/prometheus';

export interface Scrape {
  path?: string;
  port?: string;
  scheme?: string;
}

export function annotatedScrapeOf({ metadata }: V1Pod): Scrape {
  const read = (field: string) =>
    metadata?.annotations?.[`prometheus.io/${field}`];
  return { path: read('path'), port: read('port'), scheme: read('scheme') };
}

/** Where the application serves its metrics. Istio writes its own place over the annotations, and keeps theirs in its proxy. */
export function scrapeOf(pod: V1Pod): Scrape {
  const annotated = annotatedScrapeOf(pod);
  const { containers, initContainers = [] } = pod.spec!;
  const proxy = [...containers, ...initContainers].find(
    ({ name }) => name === 'istio-proxy',
  );
  if (!proxy || annotated.path !== ISTIO_PATH) return annotated;
  const kept = proxy.env?.find(
    ({ name }) => name === 'ISTIO_PROMETHEUS_ANNOTATIONS',
  );
  try {
    const { path, port } = JSON.parse(kept?.value ?? '{}');
    return { path: path || undefined, port };
  } catch {
    return {};
  }
}
