import { createHash } from 'node:crypto';
import { GRPC_PORT, HTTP_PORT, urlVariable } from '../runtime/settings';
import { bundleShop, NODE_FLAGS } from './bundleShop';
import {
  readVariant,
  ShopOptions,
  ShopService,
  speaksGrpc,
} from './readVariant';

export interface KubernetesOptions extends ShopOptions {
  namespace: string;
  /** Any image with Node 24 on its PATH. */
  image: string;
}

export interface KubernetesObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    labels?: Record<string, string>;
  };
  [field: string]: unknown;
}

const CODE = 'shop-code';

function portsOf(service: string) {
  return [
    { name: 'http', port: HTTP_PORT },
    ...(speaksGrpc(service) ? [{ name: 'grpc', port: GRPC_PORT }] : []),
  ];
}

function container(service: ShopService, image: string, namespace: string) {
  const env: Record<string, string> = {
    ...service.env,
    SHOP_NAMESPACE: namespace,
    HOST: '0.0.0.0',
    DRAIN_MS: '1500',
  };
  for (const name of service.dependencies) {
    const port = speaksGrpc(name) ? GRPC_PORT : HTTP_PORT;
    env[urlVariable(name)] = `http://${name}:${port}`;
  }
  const probe = {
    httpGet: { path: '/healthz', port: 'http' },
    timeoutSeconds: 3,
  };
  return {
    name: service.name,
    image,
    imagePullPolicy: 'IfNotPresent',
    command: ['node', ...NODE_FLAGS, '/shop/shop.cjs'],
    env: Object.entries(env).map(([name, value]) => ({ name, value })),
    ports: portsOf(service.name).map(({ name, port }) => ({
      name,
      containerPort: port,
    })),
    volumeMounts: [
      { name: 'code', mountPath: '/shop', readOnly: true },
      { name: 'scratch', mountPath: '/tmp' },
    ],
    resources: {
      requests: { cpu: '10m', memory: '32Mi' },
      ...(service.limits && { limits: { cpu: '500m', memory: '192Mi' } }),
    },
    securityContext: {
      runAsNonRoot: true,
      runAsUser: 1000,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
    },
    ...(service.probes && {
      readinessProbe: { ...probe, periodSeconds: 2, failureThreshold: 3 },
      livenessProbe: { ...probe, periodSeconds: 10, failureThreshold: 6 },
    }),
  };
}

function objectsOf(
  service: ShopService,
  { namespace, image }: KubernetesOptions,
  codeHash: string,
): KubernetesObject[] {
  const { name } = service;
  const matchLabels = { 'app.kubernetes.io/name': name };
  const labels = {
    ...matchLabels,
    'app.kubernetes.io/part-of': 'shop',
    'backstage.io/kubernetes-id': name,
    'faultline/owner': service.owner,
  };
  const metadata = { name, namespace, labels };
  const stateful = name === 'cart-store';
  const workload = {
    apiVersion: 'apps/v1',
    kind: stateful ? 'StatefulSet' : 'Deployment',
    metadata,
    spec: {
      replicas: service.replicas,
      selector: { matchLabels },
      ...(stateful && { serviceName: name }),
      template: {
        metadata: {
          labels,
          annotations: {
            'prometheus.io/scrape': 'true',
            'prometheus.io/port': String(HTTP_PORT),
            'prometheus.io/path': '/metrics',
            // New code restarts the pods.
            'shop/code-hash': codeHash,
          },
        },
        spec: {
          automountServiceAccountToken: false,
          enableServiceLinks: false,
          terminationGracePeriodSeconds: 5,
          topologySpreadConstraints: [
            {
              topologyKey: 'kubernetes.io/hostname',
              maxSkew: 1,
              whenUnsatisfiable: 'ScheduleAnyway',
              labelSelector: { matchLabels },
            },
          ],
          containers: [container(service, image, namespace)],
          volumes: [
            { name: 'code', configMap: { name: CODE } },
            { name: 'scratch', emptyDir: { sizeLimit: '256Mi' } },
          ],
        },
      },
    },
  };
  const ports = portsOf(name).map(port => ({
    ...port,
    appProtocol: port.name,
  }));
  const budget = {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata,
    spec: { maxUnavailable: 1, selector: { matchLabels } },
  };
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: matchLabels, ports },
    },
    workload,
    ...(service.disruptionBudget ? [budget] : []),
  ];
}

/** The shop as Kubernetes objects. Apply them server-side: the code is too large for an annotation. */
export async function renderKubernetes(
  options: KubernetesOptions,
): Promise<KubernetesObject[]> {
  const { namespace } = options;
  const services = readVariant(options);
  const code = await bundleShop();
  const codeHash = createHash('sha256').update(code).digest('hex').slice(0, 16);
  return [
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: namespace, labels: { 'faultline/drills': 'enabled' } },
    },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: CODE, namespace },
      data: { 'shop.cjs': code },
    },
    ...services.flatMap(service => objectsOf(service, options, codeHash)),
  ];
}
