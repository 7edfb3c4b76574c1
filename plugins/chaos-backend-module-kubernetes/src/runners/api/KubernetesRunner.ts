import { JsonObject } from '@backstage/types';
import { Check, SetupCheck } from '@faultline/plugin-chaos-common';
import {
  drillIdIn,
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Leftover,
  Runner,
} from '@faultline/plugin-chaos-node';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { searchNamespaces } from '../../environment/searchNamespaces';
import { checkFault } from './checkFault';
import { checkRunnerSetup } from './checkRunnerSetup';
import { ContainerFaults } from './containers/ContainerFaults';
import { orderOf } from './containers/faultContainer';
import { Evictions } from './Evictions';
import { FaultState } from './FaultState';
import { KubernetesSweeps } from './KubernetesSweeps';
import { Plan, planFault, RunnerSettings } from './plan/planFault';
import { readPodFacts } from './plan/readPodFacts';
import { CannotInject } from './plan/PodFacts';

function toJson(state: FaultState): JsonObject {
  return JSON.parse(JSON.stringify(state));
}

/** Injects with nothing but the Kubernetes API: evictions, and ephemeral containers. */
export class KubernetesRunner implements Runner {
  readonly name = 'kubernetes';
  readonly sweeps: KubernetesSweeps;
  readonly #settings: RunnerSettings;
  readonly #evictions: Evictions;
  readonly #containers: ContainerFaults;

  constructor(
    private readonly environment: KubernetesEnvironment,
    maxContainersPerPod: number,
  ) {
    this.#settings = {
      environment: environment.name,
      toolboxImage: environment.toolboxImage,
      maxContainersPerPod,
    };
    this.sweeps = new KubernetesSweeps(environment, this.#settings);
    this.#evictions = new Evictions(environment);
    this.#containers = new ContainerFaults(environment.cluster);
  }

  async whyNot(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    try {
      await this.#plan(request, 'glance', signal);
      return undefined;
    } catch (error) {
      if (error instanceof CannotInject) return error.message;
      throw error;
    }
  }

  async check(request: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    const { deployment } = request.target;
    try {
      const { state } = await this.#plan(request, 'exact', signal);
      return await checkFault(this.environment, state, signal);
    } catch (error) {
      const { reason, remedy } =
        error instanceof CannotInject
          ? error
          : {
              reason: (error as Error).message,
              remedy: `Check that the cluster is reachable, and that rbac/role.yaml is applied in ${deployment.namespace}.`,
            };
      return [{ id: 'fault-possible', passed: false, message: reason, remedy }];
    }
  }

  checkSetup(signal: AbortSignal): Promise<SetupCheck[]> {
    return checkRunnerSetup(this.environment, signal);
  }

  async prepare(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<FaultPlan> {
    const plan = await this.#plan(request, 'exact', signal);
    return { ...plan, state: toJson(plan.state) };
  }

  async inject(stored: JsonObject, signal: AbortSignal): Promise<void> {
    const state = this.#read(stored, signal);
    await (state.method === 'eviction'
      ? this.#evictions.inject(state, signal)
      : this.#containers.inject(state, signal));
  }

  async sustain(stored: JsonObject, signal: AbortSignal): Promise<void> {
    const state = this.#read(stored, signal);
    if (state.method === 'eviction')
      await this.#evictions.sustain(state, signal);
    else await this.#containers.sustain(state, signal);
  }

  async observe(
    stored: JsonObject,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const state = this.#read(stored, signal);
    return state.method === 'eviction'
      ? this.#evictions.observe(state, signal)
      : this.#containers.observe(state, signal);
  }

  async remove(stored: JsonObject, signal: AbortSignal): Promise<void> {
    const state = this.#read(stored, signal);
    if (state.method === 'eviction') this.#evictions.remove(state);
    else await this.#containers.remove(state, signal);
  }

  async listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    signal.throwIfAborted();
    const found = await searchNamespaces(
      this.environment.namespaces,
      namespace => this.#containers.list(namespace, signal),
    );
    return found.map(state => ({
      drillId: drillIdIn(state.container.name)!,
      state: toJson(state),
      deadline: orderOf(state.container)?.deadline,
    }));
  }

  #read(stored: JsonObject, signal: AbortSignal): FaultState {
    signal.throwIfAborted();
    return stored as unknown as FaultState;
  }

  async #plan(
    request: FaultRequest,
    depth: 'glance' | 'exact',
    signal: AbortSignal,
  ): Promise<Plan> {
    return planFault(
      await readPodFacts(this.environment, request, depth, signal),
      this.#settings,
      Date.now(),
    );
  }
}
