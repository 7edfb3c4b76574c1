import { LoggerService } from '@backstage/backend-plugin-api';
import { InputError, NotFoundError } from '@backstage/errors';
import {
  Check,
  Deployment,
  Service,
  SetupCheck,
} from '@faultline/plugin-chaos-common';
import {
  Environment,
  LoadDriver,
  LogEntry,
  LogRequest,
} from '@faultline/plugin-chaos-node';
import type { V1Pod, V1Service } from '@kubernetes/client-node';
import { Cluster } from '../cluster';
import { JobSettings } from '../load/JobSettings';
import { KubernetesLoadDriver } from '../load/KubernetesLoadDriver';
import { checkClusterSetup } from './checkClusterSetup';
import {
  checkBudgets,
  checkClusterNames,
  checkNamespace,
  runCheck,
} from './checks';
import { findWorkload } from './findWorkload';
import { getThroughProxy } from './getThroughProxy';
import { choosePodPort, chooseServicePort } from './httpPort';
import { KubernetesWorkload } from './KubernetesWorkload';
import { MAX_AGE, NamespaceReader } from './NamespaceReader';
import { NodeZones } from './NodeZones';
import { readPodLogs } from './readPodLogs';
import { toDeployment } from './toDeployment';
import { budgetsOf, isReady, podsOf, servicesOf } from './workloadParts';

export interface KubernetesEnvironmentOptions {
  name: string;
  cluster: Cluster;
  namespaces: string[];
  logger: LoggerService;
  toolboxImage?: string;
  /** Where the backend itself reaches a service, by service id. */
  loadUrls?: Map<string, string>;
  loadJob?: JobSettings;
  /** Load goes through port-forwards. Only without a toolbox image. */
  forwardsLoad?: boolean;
}

/** Namespaces of a Kubernetes test cluster. */
export class KubernetesEnvironment implements Environment {
  readonly type = 'kubernetes';
  readonly hasNodes = true;
  readonly name: string;
  readonly cluster: Cluster;
  readonly namespaces: string[];
  readonly toolboxImage?: string;
  readonly forwardsLoad?: boolean;
  readonly load: LoadDriver;
  readonly #reader: NamespaceReader;
  readonly #zones: NodeZones;

  constructor(options: KubernetesEnvironmentOptions) {
    this.name = options.name;
    this.cluster = options.cluster;
    this.namespaces = options.namespaces;
    this.toolboxImage = options.toolboxImage;
    this.forwardsLoad = options.forwardsLoad;
    this.#reader = new NamespaceReader(this.cluster, this.namespaces);
    this.#zones = new NodeZones(this.cluster, this.#reader);
    this.load = new KubernetesLoadDriver({ ...options, reader: this.#reader });
  }

  async find(
    service: Service,
    signal: AbortSignal,
  ): Promise<Deployment | undefined> {
    const workload = await findWorkload(this.#reader, service, signal);
    if (!workload) return undefined;
    const live = {
      namespace: workload.metadata!.namespace!,
      maxAgeMs: MAX_AGE.live,
      signal,
    };
    const settled = { ...live, maxAgeMs: MAX_AGE.settled };
    const [namespace, pods, services, budgets, autoscalers] = await Promise.all(
      [
        this.#reader.namespace(live),
        this.#reader.pods(live),
        this.#reader.services(settled),
        this.#reader.budgets(settled),
        this.#reader.autoscalers(settled),
      ],
    );
    return toDeployment(service.id, workload, {
      namespace,
      pods,
      services,
      budgets,
      autoscalers,
      zones: await this.#zones.of(pods, signal),
    });
  }

  check(target: Deployment, signal: AbortSignal): Promise<Check[]> {
    const { namespace, name } = target;
    return Promise.all([
      runCheck('cluster-not-production', () =>
        checkClusterNames(this.cluster, signal),
      ),
      runCheck('namespace-enabled', () =>
        checkNamespace(this.#reader, namespace, signal),
      ),
      runCheck('disruption-budget', async () => {
        const [workload, budgets] = await Promise.all([
          this.workloadOf(target, signal),
          this.#reader.budgets({ namespace, maxAgeMs: MAX_AGE.fresh, signal }),
        ]);
        return checkBudgets(name, budgetsOf(workload, budgets));
      }),
    ]);
  }

  checkSetup(signal: AbortSignal): Promise<SetupCheck[]> {
    return checkClusterSetup(this, this.#reader, signal);
  }

  async get(
    { deployment, replica, path, port }: Parameters<Environment['get']>[0],
    signal: AbortSignal,
  ): Promise<{ status: number; body: string }> {
    const { namespace, name } = deployment;
    const [pods, services] = await Promise.all([
      this.podsOf(deployment, signal, MAX_AGE.live),
      this.servicesOf(deployment, signal, MAX_AGE.settled),
    ]);
    const candidates = pods.filter(pod =>
      replica ? pod.metadata!.name === replica : isReady(pod),
    );
    if (candidates.length === 0)
      return {
        status: 503,
        body: `${namespace}/${name} has no ${
          replica ? `replica ${replica}` : 'ready replica'
        }.`,
      };
    const pod = candidates[Math.floor(Math.random() * candidates.length)];
    const address = port
      ? { scheme: 'http' as const, port }
      : choosePodPort(pod, path, chooseServicePort(name, services)?.port);
    if (!address)
      throw new InputError(
        `${namespace}/${name} declares no HTTP port. Name one "http", or give the port in the environment's signals.`,
      );
    return getThroughProxy(this.cluster, { pod, ...address, path }, signal);
  }

  async logs(request: LogRequest, signal: AbortSignal): Promise<LogEntry[]> {
    const pods = await this.podsOf(request.deployment, signal, MAX_AGE.live);
    return readPodLogs(this.cluster, pods, request, signal);
  }

  /** Throws if it is gone. */
  async workloadOf(
    { namespace, kind, name }: Deployment,
    signal: AbortSignal,
    maxAgeMs = MAX_AGE.fresh,
  ): Promise<KubernetesWorkload> {
    const workloads = await this.#reader.workloads({
      namespace,
      maxAgeMs,
      signal,
    });
    const found = workloads.find(
      workload => workload.kind === kind && workload.metadata!.name === name,
    );
    if (!found)
      throw new NotFoundError(
        `The ${kind} ${namespace}/${name} no longer exists.`,
      );
    return found;
  }

  /** The workload's own pods that are neither terminating nor finished. */
  async podsOf(
    deployment: Deployment,
    signal: AbortSignal,
    maxAgeMs = MAX_AGE.fresh,
  ): Promise<V1Pod[]> {
    const [workload, pods] = await Promise.all([
      this.workloadOf(deployment, signal, maxAgeMs),
      this.#reader.pods({ namespace: deployment.namespace, maxAgeMs, signal }),
    ]);
    return podsOf(workload, pods);
  }

  /** The Services that select the workload's pods. */
  async servicesOf(
    deployment: Deployment,
    signal: AbortSignal,
    maxAgeMs = MAX_AGE.fresh,
  ): Promise<V1Service[]> {
    const [workload, services] = await Promise.all([
      this.workloadOf(deployment, signal, Math.min(maxAgeMs, MAX_AGE.live)),
      this.#reader.services({
        namespace: deployment.namespace,
        maxAgeMs,
        signal,
      }),
    ]);
    return servicesOf(workload, services);
  }
}
