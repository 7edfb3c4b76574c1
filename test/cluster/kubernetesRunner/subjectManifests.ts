import type { V1PodSpec } from '@kubernetes/client-node';
import { TOOLBOX_IMAGE } from '../../support/lab';

export interface SubjectOptions {
  kind?: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  replicas?: number;
  headless?: boolean;
  /** Runs a container that only sleeps, before the subject's own. */
  withHelper?: boolean;
  pod?: Partial<V1PodSpec>;
}

const securityContext = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
};

/** A workload that runs subject.mts, and its Service, whose port 80 leads to 8080. */
export function subjectManifests(
  name: string,
  options: SubjectOptions,
): { apiVersion: string; kind: string; [field: string]: unknown }[] {
  const { kind = 'Deployment', replicas = 1, headless, withHelper } = options;
  const labels = { 'backstage.io/kubernetes-id': name };
  const resources = (cpu: string, memory: string): object => ({
    limits: { cpu, memory },
    requests: { cpu: '50m', memory: '16Mi' },
  });
  const helper = {
    name: 'helper',
    image: TOOLBOX_IMAGE,
    command: ['sleep', '3600'],
    resources: resources('50m', '16Mi'),
    securityContext,
  };
  const app = {
    name: 'app',
    image: TOOLBOX_IMAGE,
    command: ['node', '/subject/subject.mts'],
    ports: [{ name: 'http', containerPort: 8080 }],
    readinessProbe: {
      httpGet: { path: '/ready', port: 'http' },
      periodSeconds: 1,
      timeoutSeconds: 2,
    },
    resources: resources('400m', '192Mi'),
    volumeMounts: [
      { name: 'subject', mountPath: '/subject' },
      { name: 'data', mountPath: '/data' },
    ],
    securityContext,
  };
  const spec = {
    terminationGracePeriodSeconds: 1,
    automountServiceAccountToken: false,
    securityContext: {
      runAsUser: 1000,
      runAsNonRoot: true,
      seccompProfile: { type: 'RuntimeDefault' },
    },
    containers: withHelper ? [helper, app] : [app],
    volumes: [
      { name: 'subject', configMap: { name: 'subject' } },
      { name: 'data', emptyDir: { medium: 'Memory', sizeLimit: '8Mi' } },
    ],
    ...options.pod,
  };
  const ports = [
    { name: 'http', port: 80, targetPort: 'http' },
    { name: 'grpc', port: 9090 },
  ];
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name, labels },
      spec: {
        selector: labels,
        ports,
        clusterIP: headless ? 'None' : undefined,
      },
    },
    {
      apiVersion: 'apps/v1',
      kind,
      metadata: { name, labels },
      spec: {
        ...(kind !== 'DaemonSet' && { replicas }),
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec },
        ...(kind === 'StatefulSet' && {
          serviceName: name,
          podManagementPolicy: 'Parallel',
        }),
      },
    },
  ];
}
