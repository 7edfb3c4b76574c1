import { join, resolve } from 'node:path';
import { repoPath } from '@faultline/test-support';

export const STATE_DIR = resolve(
  process.env.FAULTLINE_LAB_DIR ?? repoPath('.faultline/lab'),
);
export const imageName = (name: string): string => `lab.invalid/${name}:1`;
export const TOOLBOX_IMAGE = imageName('toolbox');
export const SHOP_NAMESPACES = { weak: 'shop', hardened: 'shop-hardened' };
export const SCRAPE_SECONDS = { fast: 2, slow: 30 };
/** What lets a pod onto the node lab-2. */
export const SECOND_NODE = {
  tolerations: [{ key: 'lab.invalid/second', operator: 'Exists' }],
};
export const CONTEXT = 'lab';

export const LAB_FILES = {
  /** Written last, so that it exists only once the lab is ready. */
  status: join(STATE_DIR, 'lab.json'),
  adminKubeconfig: join(STATE_DIR, 'kubeconfig'),
  /** For the service account that holds the shipped role. */
  kubeconfig: join(STATE_DIR, 'faultline.kubeconfig'),
  appConfig: join(STATE_DIR, 'app-config.yaml'),
  kubectl: join(STATE_DIR, 'kubectl'),
  enter: join(STATE_DIR, 'enter'),
};

/** What the host's loopback leads to, one port each from the base port up. */
const DOORS = {
  api: '127.0.0.1:6443',
  prometheus: 'prometheus.monitoring:9090',
  slowPrometheus: 'prometheus-slow.monitoring:9090',
  alertmanager: 'alertmanager.monitoring:9093',
  jaeger: 'jaeger.monitoring:16686',
  shop: 'frontend.shop:8080',
  hardenedShop: 'frontend.shop-hardened:8080',
  assistant: 'assistant.shop:8080',
  hardenedAssistant: 'assistant.shop-hardened:8080',
};

export type LabUrls = Record<keyof typeof DOORS, string>;

export interface LabStatus {
  basePort: number;
  bare: boolean;
}

export function readBasePort(): number {
  const port = Number(process.env.FAULTLINE_LAB_PORT ?? 16440);
  if (!Number.isInteger(port) || port < 1024 || port > 65_000) {
    throw new Error(
      'FAULTLINE_LAB_PORT must be a whole number from 1024 to 65000.',
    );
  }
  return port;
}

export function relayArguments(basePort: number): string[] {
  return Object.values(DOORS).map(
    (target, index) => `${basePort + index}=${target}`,
  );
}

export function urlsFrom(basePort: number): LabUrls {
  const urls = Object.keys(DOORS).map((name, index) => [
    name,
    `${name === 'api' ? 'https' : 'http'}://127.0.0.1:${basePort + index}`,
  ]);
  return Object.fromEntries(urls);
}
