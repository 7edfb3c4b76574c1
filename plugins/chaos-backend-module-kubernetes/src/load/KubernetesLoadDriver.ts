import {
  Check,
  LoadFeature,
  LoadPlan,
  LoadRun,
} from '@faultline/plugin-chaos-common';
import { LoadDoor, LoadDriver } from '@faultline/plugin-chaos-node';
import { BackendLoadDriver, Receiver } from '@faultline/workload';
import {
  checkClusterNames,
  checkNamespace,
  runCheck,
} from '../environment/checks';
import { ForwardedLoadDriver } from './ForwardedLoadDriver';
import { JobLoadDriver, JobLoadOptions } from './JobLoadDriver';
import { openPodDoor } from './openPodDoor';

export interface KubernetesLoadOptions extends Omit<JobLoadOptions, 'image'> {
  /** The environment's. */
  name: string;
  toolboxImage?: string;
  loadUrls?: Map<string, string>;
  forwardsLoad?: boolean;
}

/** Sends load from the backend where every receiver has a configured URL, and otherwise from a Job or through port-forwards. */
export class KubernetesLoadDriver implements LoadDriver {
  readonly supports: LoadFeature[] = ['journeys', 'grpc', 'k6'];
  readonly #fromBackend: LoadDriver;
  readonly #fromJob?: LoadDriver;
  readonly #forwarded?: LoadDriver;

  constructor(private readonly options: KubernetesLoadOptions) {
    const { loadUrls, toolboxImage: image } = options;
    this.#fromBackend = new BackendLoadDriver(
      ({ service }) => loadUrls!.get(service)!,
    );
    this.#fromJob = image
      ? new JobLoadDriver({ ...options, image })
      : undefined;
    this.#forwarded = options.forwardsLoad
      ? new ForwardedLoadDriver(options.cluster, (to, signal) =>
          this.openDoor(to, signal),
        )
      : undefined;
  }

  async check(plan: LoadPlan, signal: AbortSignal): Promise<Check[]> {
    const [refusals, checks] = await Promise.all([
      this.#refusals(plan, signal),
      this.#driverFor(plan)?.check(plan, signal) ?? [],
    ]);
    return [...refusals, ...checks];
  }

  async start(plan: LoadPlan, signal: AbortSignal): Promise<LoadRun> {
    const [refusal] = await this.#refusals(plan, signal);
    if (refusal) throw new Error(`${refusal.message} ${refusal.remedy}`);
    return this.#driverFor(plan)!.start(plan, signal);
  }

  async openDoor(to: Receiver, signal: AbortSignal): Promise<LoadDoor> {
    const { cluster, reader, loadUrls } = this.options;
    const baseUrl = loadUrls?.get(to.service);
    return baseUrl
      ? { baseUrl, close() {} }
      : openPodDoor(cluster, reader, to, signal);
  }

  async listDrills(signal: AbortSignal): Promise<string[]> {
    return this.#fromJob?.listDrills(signal) ?? [];
  }

  async remove(drillId: string, signal: AbortSignal): Promise<void> {
    await this.#fromBackend.remove(drillId, signal);
    await this.#forwarded?.remove(drillId, signal);
    await this.#fromJob?.remove(drillId, signal);
  }

  #driverFor({ requests }: LoadPlan): LoadDriver | undefined {
    return requests.every(({ to }) => this.options.loadUrls?.has(to.service))
      ? this.#fromBackend
      : this.#fromJob ?? this.#forwarded;
  }

  /** Load may enter through another namespace than the target's, and that one must allow drills too. */
  async #refusals(plan: LoadPlan, signal: AbortSignal): Promise<Check[]> {
    const { cluster, reader, name } = this.options;
    const namespaces = new Set(plan.requests.map(({ to }) => to.namespace));
    const checks = await Promise.all([
      runCheck('load-cluster', () => checkClusterNames(cluster, signal)),
      ...[...namespaces].map(namespace =>
        runCheck('load-namespace', () =>
          checkNamespace(reader, namespace, signal),
        ),
      ),
    ]);
    if (!this.#driverFor(plan))
      checks.push({
        id: 'load-reachable',
        passed: false,
        message: `The environment ${name} has no way to send this load.`,
        remedy: `Set chaos.environments.${name}.toolboxImage, or there set load.portForward to true, or give each receiver a URL under load.urls.`,
      });
    return checks.filter(({ passed }) => !passed);
  }
}
