import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import {
  Cluster,
  KubernetesEnvironment,
  resourcePath,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { Peer, Runner, RunnerProvider } from '@faultline/plugin-chaos-node';
import { waitFor } from '@faultline/test-support';
import {
  adminCluster,
  applyManifests,
  kubectl,
  labEnvironment,
  TOOLBOX_IMAGE,
} from '../support/lab';
import { createEngineNamespace } from './createEngineNamespace';

export const MEMORY_LIMIT_MEGABYTES = 200;
const SOURCE = readFileSync(join(__dirname, 'victim.js'), 'utf8');

function workload(name: string): object[] {
  const labels = { app: name, 'backstage.io/kubernetes-id': name };
  const app = {
    name: 'app',
    image: TOOLBOX_IMAGE,
    command: ['node', '-e', SOURCE],
    ports: [{ name: 'http', containerPort: 8080 }],
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    resources: {
      limits: {
        cpu: '300m',
        memory: `${MEMORY_LIMIT_MEGABYTES}Mi`,
        'ephemeral-storage': '200Mi',
      },
      requests: { cpu: '20m', memory: '4Mi', 'ephemeral-storage': '1Mi' },
    },
    // Litmus fills /home, which this image lacks.
    volumeMounts: [{ name: 'home', mountPath: '/home' }],
  };
  const spec = {
    terminationGracePeriodSeconds: 1,
    containers: [app],
    volumes: [{ name: 'home', emptyDir: {} }],
  };
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name, labels },
      spec: {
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

/** A namespace of one-pod workloads that can be asked what they suffer. */
export class Victims {
  readonly signal = new AbortController().signal;

  private constructor(
    readonly namespace: string,
    readonly admin: Cluster,
    private readonly environment: KubernetesEnvironment,
  ) {}

  static async create(): Promise<Victims> {
    const namespace = await createEngineNamespace();
    return new Victims(
      namespace,
      await adminCluster(),
      await labEnvironment([namespace]),
    );
  }

  runner(provider: RunnerProvider): Runner {
    return provider.create({
      name: provider.name,
      environment: this.environment,
      logger: mockServices.logger.mock(),
    })!;
  }

  /** Resolves once its pod is ready. */
  async add(id: string): Promise<Required<Peer>> {
    await applyManifests(workload(id), this.namespace);
    const service = { id, annotations: {} };
    return waitFor(
      id,
      async () => {
        const deployment = (await this.environment.find(service, this.signal))!;
        return deployment.replicas[0].ready && { service, deployment };
      },
      { intervalMs: 500, timeoutMs: 60_000 },
    );
  }

  async addressOf({ service }: Peer): Promise<string> {
    const path = '{.spec.clusterIP}';
    const where = ['-n', this.namespace, '-o', `jsonpath=${path}`];
    return kubectl('get', 'service', service.id, ...where);
  }

  /** The status of the reply, or 0 if none came. The answers are those of victim.js. */
  async ask(
    { deployment }: Required<Peer>,
    question: string,
  ): Promise<{ status: number; answer?: unknown }> {
    const pod = `${deployment.replicas[0].name}:8080`;
    const path = `/api/v1/namespaces/${this.namespace}/pods/${pod}/proxy/${question}`;
    return this.admin.requestText({ path }, AbortSignal.timeout(2500)).then(
      ({ status, body }) => ({
        status,
        answer: status === 200 ? JSON.parse(body) : undefined,
      }),
      () => ({ status: 0 }),
    );
  }

  /** Undefined once it is gone. */
  podOf({ deployment }: Required<Peer>): Promise<any> {
    const { name } = deployment.replicas[0];
    const path = resourcePath('v1', this.namespace, 'pods', name);
    return this.admin.requestOptional({ path }, this.signal);
  }
}
