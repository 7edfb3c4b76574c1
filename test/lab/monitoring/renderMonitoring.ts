import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { imageName, SCRAPE_SECONDS } from '../labSettings';

const namespace = 'monitoring';

export const MONITORING_PROGRAMS = [
  'prometheus',
  'prometheus-alertmanager',
  'jaeger-all-in-one',
];
export const SPAN_COLLECTOR_URL = `http://jaeger.${namespace}:9411/api/v2/spans`;

interface Server {
  name: string;
  command: string[];
  /** The first one is probed. */
  ports: number[];
  readyPath: string;
  /** Mounted under /config. */
  files?: Record<string, string>;
  env?: { name: string; value: string }[];
}

const read = (file: string): string =>
  readFileSync(join(__dirname, file), 'utf8');

function prometheus(name: string, seconds: number, more: object = {}): Server {
  const config = {
    global: {
      scrape_interval: `${seconds}s`,
      scrape_timeout: `${Math.min(seconds, 10)}s`,
    },
    ...parse(read('prometheus.yaml')),
    ...more,
  };
  return {
    name,
    command: [
      'prometheus',
      '--config.file=/config/prometheus.yaml',
      '--storage.tsdb.path=/data',
      '--storage.tsdb.retention.time=1d',
      '--web.enable-remote-write-receiver',
    ],
    ports: [9090],
    readyPath: '/-/ready',
    // With so small a heap, a third of its time would go to collecting garbage.
    env: [{ name: 'GOGC', value: '400' }],
    files: {
      'prometheus.yaml': stringify(config),
      'rules.yaml': read('rules.yaml'),
    },
  };
}

function servers(): Server[] {
  return [
    prometheus('prometheus', SCRAPE_SECONDS.fast, {
      rule_files: ['rules.yaml'],
      alerting: {
        alertmanagers: [
          { static_configs: [{ targets: ['alertmanager:9093'] }] },
        ],
      },
    }),
    prometheus('prometheus-slow', SCRAPE_SECONDS.slow),
    {
      name: 'alertmanager',
      command: [
        'prometheus-alertmanager',
        '--config.file=/config/alertmanager.yaml',
        '--storage.path=/data',
        '--cluster.listen-address=',
      ],
      ports: [9093],
      readyPath: '/-/ready',
      files: { 'alertmanager.yaml': read('alertmanager.yaml') },
    },
    {
      name: 'jaeger',
      command: [
        'jaeger-all-in-one',
        '--collector.zipkin.host-port=:9411',
        '--memory.max-traces=20000',
      ],
      ports: [16686, 9411],
      readyPath: '/api/services',
      // Or Jaeger traces itself, and shows up in the topology.
      env: [{ name: 'JAEGER_DISABLED', value: 'true' }],
    },
  ];
}

function objectsOf({
  name,
  command,
  ports,
  readyPath,
  files = {},
  env,
}: Server): object[] {
  const labels = { 'app.kubernetes.io/name': name };
  const metadata = { name, namespace, labels };
  const container = {
    name,
    image: imageName(command[0]),
    command,
    env,
    volumeMounts: [
      { name: 'config', mountPath: '/config' },
      { name: 'data', mountPath: '/data' },
    ],
    // Enough to keep signals fresh while the shop is busy. With more, queries starve the shop.
    resources: { requests: { cpu: '20m' } },
    startupProbe: {
      httpGet: { path: readyPath, port: ports[0] },
      periodSeconds: 1,
      failureThreshold: 120,
    },
  };
  const configHash = createHash('sha256')
    .update(JSON.stringify(files))
    .digest('hex');
  const template = {
    metadata: { labels, annotations: { 'lab/config-hash': configHash } },
    spec: {
      serviceAccountName: 'monitoring',
      enableServiceLinks: false,
      containers: [container],
      volumes: [
        { name: 'config', configMap: { name } },
        { name: 'data', emptyDir: {} },
      ],
    },
  };
  return [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: files },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: {
        selector: labels,
        ports: ports.map(port => ({ name: `http-${port}`, port })),
      },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { selector: { matchLabels: labels }, template },
    },
  ];
}

/** Two Prometheus servers, Alertmanager and Jaeger, in the namespace `monitoring`. */
export function renderMonitoring(): object[] {
  const name = 'monitoring';
  const apiGroup = 'rbac.authorization.k8s.io';
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } },
    {
      apiVersion: `${apiGroup}/v1`,
      kind: 'ClusterRole',
      metadata: { name },
      rules: [
        {
          apiGroups: [''],
          resources: ['pods'],
          verbs: ['get', 'list', 'watch'],
        },
      ],
    },
    {
      apiVersion: `${apiGroup}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name },
      roleRef: { apiGroup, kind: 'ClusterRole', name },
      subjects: [{ kind: 'ServiceAccount', name, namespace }],
    },
    ...servers().flatMap(objectsOf),
  ];
}
