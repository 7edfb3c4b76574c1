import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import {
  Cluster,
  KubernetesEnvironment,
  kubernetesRunnerProvider,
  resourcePath,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { basicFaultSchema } from '@faultline/plugin-chaos-common';
import {
  FaultObservation,
  FaultRequest,
  Peer,
  Runner,
} from '@faultline/plugin-chaos-node';
import { waitForStatus } from '@faultline/plugin-chaos-node/testUtils';
import { waitFor } from '@faultline/test-support';
import type { V1Pod } from '@kubernetes/client-node';
import { NamespaceOptions } from '../../lab/access';
import {
  adminCluster,
  applyManifests,
  consoleLogger,
  createScratchNamespace,
  labEnvironment,
} from '../../support/lab';
import { subjectManifests, SubjectOptions } from './subjectManifests';

export type Subject = Required<Peer>;

export interface Call {
  ms: number;
  status?: number;
  body?: string;
  retryAfter?: string;
  error?: string;
  /** A new connection's handshake completed. */
  connected?: boolean;
}

export const soon = (): AbortSignal => AbortSignal.timeout(90_000);

/** A scratch namespace with small workloads, and a runner that has only the shipped role in it. */
export class Bench {
  static async create(options?: NamespaceOptions): Promise<Bench> {
    const namespace = await createScratchNamespace('runner', options);
    const program = readFileSync(join(__dirname, 'subject.mts'), 'utf8');
    await applyManifests(
      [
        {
          apiVersion: 'v1',
          kind: 'ConfigMap',
          metadata: { name: 'subject' },
          data: { 'subject.mts': program },
        },
      ],
      namespace,
    );
    return new Bench(
      namespace,
      await labEnvironment([namespace]),
      await adminCluster(),
    );
  }

  readonly runner: Runner;

  private constructor(
    readonly namespace: string,
    readonly environment: KubernetesEnvironment,
    readonly admin: Cluster,
  ) {
    this.runner = this.newRunner();
  }

  newRunner(config: JsonObject = {}, environment = this.environment): Runner {
    return kubernetesRunnerProvider.create({
      name: 'kubernetes',
      environment,
      config: new ConfigReader(config),
      logger: consoleLogger,
    })!;
  }

  async deploy(name: string, options: SubjectOptions = {}): Promise<Subject> {
    for (const body of subjectManifests(name, options)) {
      const path = resourcePath(
        body.apiVersion,
        this.namespace,
        `${body.kind.toLowerCase()}s`,
      );
      await this.admin.request({ method: 'POST', path, body }, soon());
    }
    return this.whenReady(name);
  }

  whenReady(name: string): Promise<Subject> {
    const service = {
      id: name,
      annotations: { 'backstage.io/kubernetes-id': name },
    };
    return waitFor(
      `${name} to be ready`,
      async () => {
        const deployment = await this.environment.find(service, soon());
        const isReady =
          deployment?.hosts.length &&
          deployment.desiredReplicas > 0 &&
          deployment.replicas.filter(({ ready }) => ready).length ===
            deployment.desiredReplicas;
        return isReady ? { service, deployment } : undefined;
      },
      { intervalMs: 300, timeoutMs: 90_000 },
    );
  }

  async pods({ deployment }: Subject): Promise<V1Pod[]> {
    return this.environment.podsOf(deployment, soon());
  }

  /** A fault on the subject's first replica, unless `rest` names others. */
  request(
    target: Subject,
    fault: object,
    rest: Partial<FaultRequest> = {},
  ): FaultRequest {
    return {
      drillId: randomUUID(),
      fault: basicFaultSchema.parse({ durationSeconds: 120, ...fault }),
      target,
      replicas: [target.deployment.replicas[0].name],
      deadline: new Date(Date.now() + 150_000).toISOString(),
      ...rest,
    };
  }

  async inject(request: FaultRequest): Promise<JsonObject> {
    const failed = (await this.runner.check(request, soon())).filter(
      ({ passed }) => !passed,
    );
    if (failed.length > 0) throw new Error(JSON.stringify(failed));
    const { state } = await this.runner.prepare(request, soon());
    await this.runner.inject(state, soon());
    await waitForStatus(this.runner, state, 'active', 60_000);
    return state;
  }

  /** Runs `whileActive` under the fault, which another instance then removes. Gives the last proof of injection. */
  async drill(
    request: FaultRequest,
    whileActive: (state: JsonObject) => Promise<void>,
  ): Promise<FaultObservation> {
    const state = await this.inject(request);
    await whileActive(state);
    const proof = await waitFor('the fault to count a hit', async () => {
      const seen = await this.runner.observe(state, soon());
      return seen.hits !== 0 && seen;
    });
    // Only its injector knows of a kill.
    const remover = request.fault.type.endsWith('-kill')
      ? this.runner
      : this.newRunner();
    await remover.remove(state, soon());
    await waitForStatus(this.runner, state, 'absent', 60_000);
    return proof;
  }

  ask<Reply>(
    { deployment }: Subject,
    action: string,
    query: Record<string, string | number | boolean> = {},
  ): Promise<Reply> {
    const path = resourcePath(
      'v1',
      this.namespace,
      'pods',
      deployment.replicas[0].name,
    );
    return this.admin.request<Reply>(
      { path: `${path}:7000/proxy/${action}`, query },
      soon(),
    );
  }

  /** A call made by the subject, on a kept connection unless `fresh`. Port 9090 is called over HTTP/2. */
  call(
    from: Subject,
    url: string,
    { timeoutMs = 10_000, fresh = false } = {},
  ): Promise<Call> {
    return this.ask(from, 'call', { url, timeoutMs, fresh });
  }

  /** Waits for a call that succeeds in less than `withinMs`. */
  whenHealthy(from: Subject, url: string, withinMs = 1000): Promise<Call> {
    return waitFor(`${from.service.id} to reach ${url}`, async () => {
      const call = await this.call(from, url, { timeoutMs: withinMs });
      return call.status === 200 && call;
    });
  }
}
