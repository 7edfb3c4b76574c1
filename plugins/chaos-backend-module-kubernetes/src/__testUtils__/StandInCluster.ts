import { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import { LocalServer, serve } from '@faultline/test-support';
import { KubernetesEnvironment } from '../environment/KubernetesEnvironment';
import { kubernetesEnvironmentProvider } from '../environment/kubernetesEnvironmentProvider';

export const TOKEN = 'marker-cluster-token';

export interface Call {
  method: string;
  /** As it was sent, with its query. */
  url: string;
  headers: IncomingMessage['headers'];
  body?: any;
}

/** Answers a call itself, or leaves it hanging, by returning true. */
type Interceptor = (call: Call, response: ServerResponse) => boolean | void;

/** A stand-in API server that keeps objects in memory, and runs no controller. */
export class StandInCluster {
  readonly calls: Call[] = [];
  objects: any[] = [];
  intercept?: Interceptor;
  #server!: LocalServer;

  static async start(): Promise<StandInCluster> {
    const cluster = new StandInCluster();
    cluster.#server = await serve(async (request, response) => {
      const { method, url, headers } = request;
      const body = await text(request);
      const call = {
        method: method!,
        url: url!,
        headers,
        body: body ? JSON.parse(body) : undefined,
      };
      cluster.calls.push(call);
      if (cluster.intercept?.(call, response)) return;
      const reply = cluster.#answer(call);
      response
        .writeHead(reply ? 200 : 404)
        .end(JSON.stringify(reply ?? { kind: 'Status', message: 'not found' }));
    });
    return cluster;
  }

  get url(): string {
    return this.#server.url;
  }

  close(): Promise<void> {
    return this.#server.close();
  }

  /** An environment on this cluster, which Backstage's configuration knows as `clusterName`. */
  async environment(
    config: JsonObject = {},
    clusterName = 'staging',
  ): Promise<KubernetesEnvironment> {
    const cluster = {
      name: clusterName,
      url: this.url,
      authProvider: 'serviceAccount',
      serviceAccountToken: TOKEN,
      skipTLSVerify: true,
    };
    const root = {
      kubernetes: {
        clusterLocatorMethods: [{ type: 'config', clusters: [cluster] }],
      },
    };
    return (await kubernetesEnvironmentProvider(new ConfigReader(root)).create({
      name: 'test',
      config: new ConfigReader({
        cluster: { name: clusterName },
        namespaces: ['shop'],
        ...config,
      }),
      logger: mockServices.logger.mock(),
    })) as KubernetesEnvironment;
  }

  #answer({ method, url, body }: Call): object | undefined {
    const { pathname, searchParams } = new URL(url, this.url);
    if (pathname.endsWith('/selfsubjectaccessreviews'))
      return { status: { allowed: true } };
    if (pathname.startsWith('/api/v1/nodes/'))
      return this.objects.find(
        ({ kind, metadata }) =>
          kind === 'Node' && pathname.endsWith(`/${metadata.name}`),
      );
    const [namespace, plural, name] = pathname
      .split('/namespaces/')[1]
      .split('/');
    if (!plural)
      return this.objects.find(
        ({ kind, metadata }) =>
          kind === 'Namespace' && metadata.name === namespace,
      );
    if (method === 'POST') {
      const created = {
        ...body,
        metadata: {
          ...body.metadata,
          namespace,
          uid: `uid-${this.calls.length}`,
        },
      };
      if (!searchParams.has('dryRun')) this.objects.push(created);
      return created;
    }
    const terms =
      searchParams
        .get('labelSelector')
        ?.split(',')
        .map(term => term.split('=')) ?? [];
    const items = this.objects.filter(
      ({ kind, metadata }) =>
        `${kind.toLowerCase()}s` === plural &&
        metadata.namespace === namespace &&
        terms.every(
          ([key, value]) =>
            metadata.labels?.[key] &&
            (!value || metadata.labels[key] === value),
        ),
    );
    if (!name)
      return { items: items.map(item => ({ ...item, kind: undefined })) };
    const found = items.find(({ metadata }) => metadata.name === name);
    if (method === 'DELETE')
      this.objects = this.objects.filter(object => object !== found);
    return found;
  }
}
