import { mockServices } from '@backstage/backend-test-utils';
import {
  Cluster,
  KubernetesEnvironment,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { Peer, Runner, RunnerProvider } from '@faultline/plugin-chaos-node';
import { sharedPath, waitFor } from '@faultline/test-support';
import {
  adminCluster,
  applyManifests,
  createScratchNamespace,
  deleteScratchNamespace,
  kubectl,
  labEnvironment,
  TOOLBOX_IMAGE,
} from '../../support/lab';

const specs = (folder: string): string => sharedPath('contracts/specs', folder);
const CRDS = ['-f', specs('chaos-mesh/crds'), '-f', specs('litmus/crds')];
const ENGINE_ROLES = ['role', 'chaos-mesh', 'litmus'];

const APP = {
  name: 'app',
  image: TOOLBOX_IMAGE,
  command: [
    'sh',
    '-c',
    'rm -f /tmp/die; until [ -e /tmp/die ]; do sleep 0.5; done',
  ],
  ports: [{ name: 'http', containerPort: 8080 }],
  volumeMounts: [{ name: 'tmp', mountPath: '/tmp' }],
  resources: {
    limits: { cpu: '100m', memory: '64Mi', 'ephemeral-storage': '200Mi' },
    requests: { cpu: '1m', memory: '4Mi' },
  },
};

function workload(name: string, replicas: number, pod: object = {}): object[] {
  const labels = { 'backstage.io/kubernetes-id': name };
  const spec = {
    terminationGracePeriodSeconds: 1,
    containers: [APP],
    volumes: [{ name: 'tmp', emptyDir: {} }],
    ...pod,
  };
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name, labels },
      spec: {
        replicas,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec },
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name, labels },
      spec: {
        selector: labels,
        ports: [{ name: 'http', port: 80, targetPort: 'http' }],
      },
    },
  ];
}

/** Its pod is only ever read, so it is never scheduled. */
function unscheduled(name: string, pod: object = {}): object[] {
  return workload(name, 1, {
    schedulingGates: [{ name: 'faultline/never' }],
    ...pod,
  });
}

/** A namespace with a few workloads, on a cluster that has both engines' real CRDs while the tests run. */
export class EngineBench {
  readonly signal = new AbortController().signal;
  admin!: Cluster;
  namespace!: string;
  /** Has neither engine's role, and enforces the baseline Pod Security level. */
  bareNamespace!: string;
  environment!: KubernetesEnvironment;

  async setUp(): Promise<void> {
    [this.admin, this.namespace, this.bareNamespace] = await Promise.all([
      adminCluster(),
      createScratchNamespace('engines', { roles: ENGINE_ROLES }),
      createScratchNamespace('engines-bare', {
        labels: { 'pod-security.kubernetes.io/enforce': 'baseline' },
      }),
    ]);
    this.environment = await labEnvironment([this.namespace]);
    const selector = { matchLabels: { 'backstage.io/kubernetes-id': 'store' } };
    await applyManifests(
      [
        ...workload('cart', 2),
        ...workload('store', 1),
        ...unscheduled('victim'),
        ...unscheduled('on-node', { hostNetwork: true }),
        ...unscheduled('unlimited', {
          containers: [{ ...APP, resources: {} }],
        }),
        ...unscheduled('read-only', {
          containers: [
            { ...APP, securityContext: { readOnlyRootFilesystem: true } },
          ],
        }),
        ...unscheduled('meshed', {
          containers: [{ name: 'istio-proxy', image: TOOLBOX_IMAGE }, APP],
        }),
        {
          apiVersion: 'policy/v1',
          kind: 'PodDisruptionBudget',
          metadata: { name: 'store' },
          spec: { minAvailable: 1, selector },
        },
        {
          apiVersion: 'v1',
          kind: 'ServiceAccount',
          metadata: { name: 'litmus-admin' },
        },
      ],
      this.namespace,
    );
    await applyManifests(unscheduled('cart'), this.bareNamespace);
  }

  async installEngines(): Promise<void> {
    await kubectl('apply', '--server-side', ...CRDS);
    await kubectl('wait', '--for=condition=Established', ...CRDS);
    await kubectl(
      'apply',
      '--validate=false',
      '--namespace',
      this.namespace,
      '-f',
      specs('litmus/faults'),
    );
  }

  /** Every object of the engines must be free of finalizers by now, or its CRD would stay. */
  async tearDown(): Promise<void> {
    await deleteScratchNamespace(this.namespace, this.bareNamespace);
    await kubectl('delete', '--ignore-not-found', '--timeout=60s', ...CRDS);
  }

  /** A Job and a lone pod with these labels, as an engine starts them. Neither is ever scheduled. */
  async startEnginePods(labels: Record<string, string>): Promise<void> {
    const metadata = { name: 'injector', labels };
    const spec = {
      containers: [{ name: 'app', image: TOOLBOX_IMAGE }],
      restartPolicy: 'Never',
      schedulingGates: [{ name: 'faultline/never' }],
    };
    const template = { metadata: { labels }, spec };
    await applyManifests(
      [
        { apiVersion: 'v1', kind: 'Pod', metadata, spec },
        { apiVersion: 'batch/v1', kind: 'Job', metadata, spec: { template } },
      ],
      this.namespace,
    );
  }

  runner(provider: RunnerProvider, environment = this.environment): Runner {
    return provider.create({
      name: provider.name,
      environment,
      logger: mockServices.logger.mock(),
    })!;
  }

  /** Waits for all its pods to exist, and for those that are scheduled to be ready. */
  peer(id: string, environment = this.environment): Promise<Required<Peer>> {
    const service = { id, annotations: {} };
    const runs =
      environment === this.environment && ['cart', 'store'].includes(id);
    return waitFor(id, async () => {
      const deployment = (await environment.find(service, this.signal))!;
      const there = deployment.replicas.filter(({ ready }) => ready || !runs);
      return (
        there.length === deployment.desiredReplicas && { service, deployment }
      );
    });
  }
}
