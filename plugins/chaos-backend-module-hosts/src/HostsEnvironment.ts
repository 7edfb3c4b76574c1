import { HttpClient } from '@faultline/connectors/http';
import {
  Check,
  Deployment,
  looksLikeProduction,
  Service,
} from '@faultline/plugin-chaos-common';
import { checkThat, Environment } from '@faultline/plugin-chaos-node';
import { BackendLoadDriver } from '@faultline/workload';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { HostedService } from './readHostedServices';
import { runningIn } from './runningIn';

const NAMESPACE = 'hosts';
const READINESS_TIMEOUT_MS = 1500;
const REVISION_TIMEOUT_MS = 3000;
const ERROR_STATUSES = Array.from({ length: 300 }, (_, index) => 300 + index);

async function httpGet(
  service: string,
  url: URL,
  path: string,
  signal: AbortSignal,
): Promise<{ status: number; body: string }> {
  const { status, body } = await new HttpClient({
    service,
    url: url.href,
  }).send(path, {
    accept: ERROR_STATUSES,
    // A kept-alive connection would reach one worker process for ever, and hide the others.
    headers: { accept: '*/*', connection: 'close' },
    signal,
  });
  return { status, body: body.toString() };
}

async function isReady(
  { id, readinessPath }: HostedService,
  url: URL,
  outer: AbortSignal,
): Promise<boolean> {
  const signal = AbortSignal.any([
    outer,
    AbortSignal.timeout(READINESS_TIMEOUT_MS),
  ]);
  try {
    if (readinessPath)
      return (await httpGet(id, url, readinessPath, signal)).status < 300;
    const { hostname, port = url.protocol === 'https:' ? 443 : 80 } =
      urlToHttpOptions(url);
    const socket = connect(Number(port), hostname!);
    await once(socket, 'connect', { signal }).finally(() => socket.destroy());
    return true;
  } catch {
    outer.throwIfAborted();
    return false;
  }
}

function requireHttp(id: string, url: URL): URL {
  if (url.protocol === 'tcp:')
    throw new Error(
      `${id} is configured as ${url.href}, so it takes no HTTP requests.`,
    );
  return url;
}

/** Services at addresses that the configuration names. Faults come from Toxiproxy, Gremlin or a hook. */
export class HostsEnvironment implements Environment {
  readonly type = 'hosts';
  readonly load = new BackendLoadDriver(({ service, protocol }) => {
    const { url, grpcUrl = url } = this.serviceOf(service);
    return protocol
      ? grpcUrl.href.replace(/^tcp:/, 'http:')
      : requireHttp(service, url).href;
  });

  constructor(
    readonly name: string,
    private readonly services: Map<string, HostedService>,
  ) {}

  async find(
    { id }: Service,
    signal: AbortSignal,
  ): Promise<Deployment | undefined> {
    const service = this.services.get(id);
    if (!service) return undefined;
    return {
      service: id,
      namespace: NAMESPACE,
      kind: 'Hosts',
      name: id,
      owner: service.owner,
      desiredReplicas: service.replicas.length,
      replicasUnknown: service.replicasUnknown,
      replicas: await Promise.all(
        service.replicas.map(async ({ name, url }) => ({
          name,
          ready: await isReady(service, url, signal),
          restarts: 0,
          address: `${url.hostname}:${
            url.port || (url.protocol === 'https:' ? 443 : 80)
          }`,
        })),
      ),
      rolloutInProgress: false,
      hosts: service.hostNames,
      traits: {},
    };
  }

  /** By the service's own word, and only if every replica gives it. */
  async revisionOf(
    deployment: Deployment,
    outer: AbortSignal,
  ): Promise<string | undefined> {
    const { replicas, versionPath, metricsPages } = this.serviceOf(
      deployment.service,
    );
    const signal = AbortSignal.any([
      outer,
      AbortSignal.timeout(REVISION_TIMEOUT_MS),
    ]);
    const ask = async (replica: string): Promise<string | undefined> => {
      for (const page of versionPath ? [{ path: versionPath }] : metricsPages) {
        const reply = await this.get(
          { deployment, replica, ...page },
          signal,
        ).catch(() => outer.throwIfAborted());
        if (!reply || reply.status !== 200) continue;
        const said = versionPath ? reply.body.trim() : runningIn(reply.body);
        if (said) return said;
      }
      return undefined;
    };
    const answers = await Promise.all(replicas.map(({ name }) => ask(name)));
    if (answers.includes(undefined)) return undefined;
    return createHash('sha256')
      .update(JSON.stringify([...new Set(answers)].sort()))
      .digest('hex');
  }

  check(target: Deployment): Promise<Check[]> {
    return this.checkNames(() => {
      const { hostNames } = this.serviceOf(target.service);
      return `${target.service} is at ${hostNames.join(', ')}, and no host of ${
        this.name
      } looks like production.`;
    });
  }

  checkSetup(): Promise<Check[]> {
    return this.checkNames(
      () => `No host of ${this.name} looks like production.`,
    );
  }

  async get(
    { deployment, replica, path, port }: Parameters<Environment['get']>[0],
    signal: AbortSignal,
  ): Promise<{ status: number; body: string }> {
    const service = this.serviceOf(deployment.service);
    const receiver = replica
      ? service.replicas.find(({ name }) => name === replica)
      : service;
    if (!receiver) throw new Error(`${service.id} has no replica ${replica}.`);
    // A store that speaks its own protocol may still serve metrics on another port.
    const url = new URL(
      port ? receiver.url.href.replace(/^tcp:/, 'http:') : receiver.url,
    );
    if (port) url.port = String(port);
    return httpGet(service.id, requireHttp(service.id, url), path, signal);
  }

  private async checkNames(success: () => string): Promise<Check[]> {
    const remedy = `Keep chaos.environments.${this.name}.services to test hosts.`;
    return [
      await checkThat({ id: 'hosts-not-production', remedy }, () => {
        // Any of them may be sent load, not only the target.
        const suspects = [...this.services.values()]
          .flatMap(({ hostNames }) => hostNames)
          .filter(looksLikeProduction);
        if (suspects.length > 0)
          throw new Error(
            `These hosts look like production: ${suspects.join(', ')}.`,
          );
        return success();
      }),
    ];
  }

  private serviceOf(id: string): HostedService {
    const service = this.services.get(id);
    if (service) return service;
    throw new Error(
      `${id} has no address. Add it to chaos.environments.${this.name}.services.`,
    );
  }
}
