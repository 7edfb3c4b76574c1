import { JsonObject } from '@backstage/types';
import { EngineManifest } from '@faultline/core';
import {
  Check,
  NETWORK_FAULT_TYPES,
  SetupCheck,
} from '@faultline/plugin-chaos-common';
import {
  BEFORE_USE_BY_HAND,
  checkThat,
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Leftover,
  Runner,
  secondsUntil,
  whyNotListed,
} from '@faultline/plugin-chaos-node';
import { stringify } from 'yaml';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { checkBudgets } from '../api/checkFault';
import { readPodFacts } from '../api/plan/readPodFacts';
import { CannotInject, victimsOf } from '../api/plan/PodFacts';
import { confirmKill, endsOf } from './confirmKill';
import { Engine, EngineState, PlannedState } from './Engine';
import { EngineAvailability } from './EngineAvailability';
import { EngineObjects } from './EngineObjects';
import { findLeftovers } from './findLeftovers';
import { toManifestRequest } from './toManifestRequest';

type Compiled = { manifest: EngineManifest; notes: string[] };

// The engines do not evict, so nothing in the cluster holds these to a disruption budget.
const TAKES_PODS_DOWN = ['pod-kill', 'pod-failure', 'container-kill'];

/** Injects by creating one object, named after the drill, for a chaos engine in the cluster. */
export class EngineRunner implements Runner {
  readonly countsHits = false;
  readonly name: string;
  readonly keepsOneNetworkFault?: boolean;
  private readonly objects: EngineObjects;
  private readonly availability: EngineAvailability;

  constructor(
    private readonly environment: KubernetesEnvironment,
    private readonly engine: Engine,
  ) {
    this.name = engine.name;
    this.keepsOneNetworkFault = engine.keepsOneNetworkFault;
    this.objects = new EngineObjects(environment.cluster, engine.apiVersion);
    this.availability = new EngineAvailability(environment.cluster, engine);
  }

  /** Covers rights and set-up too, so that a half-installed engine gives way to the next runner. */
  async whyNot(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { title, faults } = this.engine;
    if (!(await this.availability.wasInstalled(signal)))
      return `${title} is not installed in this cluster.`;
    const unlisted = whyNotListed(title, faults, request);
    if (unlisted) return unlisted;
    try {
      const { manifest } = await this.plan(request, 'glance', signal);
      const checks = await this.availability.recentChecks(
        request.fault.type,
        manifest,
        signal,
      );
      const failed = checks.find(check => !check.passed);
      return failed && `${failed.message} ${failed.remedy}`;
    } catch (error) {
      if (error instanceof CannotInject) return error.message;
      throw error;
    }
  }

  async check(request: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    try {
      const { state, manifest } = await this.plan(request, 'exact', signal);
      const checks = await this.availability.check(manifest, signal);
      if (TAKES_PODS_DOWN.includes(request.fault.type)) {
        const victims = {
          workload: request.target.deployment,
          pods: state.pods,
        };
        checks.push(await checkBudgets(this.environment, victims, signal));
      }
      return checks.every(check => check.passed)
        ? [...checks, await this.dryRun(state, manifest, signal)]
        : checks;
    } catch (error) {
      const { reason, remedy } =
        error instanceof CannotInject
          ? error
          : {
              reason: (error as Error).message,
              remedy: "Check the cluster's address, credentials and roles.",
            };
      return [{ id: 'fault-possible', passed: false, message: reason, remedy }];
    }
  }

  checkSetup(signal: AbortSignal): Promise<SetupCheck[]> {
    return this.availability.checkSetup(this.environment.namespaces, signal);
  }

  async prepare(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<FaultPlan> {
    const { state, manifest, notes } = await this.plan(
      request,
      'exact',
      signal,
    );
    const fileName = `${state.name}.yaml`;
    return {
      state: JSON.parse(JSON.stringify(state)),
      manifest: {
        format: 'yaml',
        fileName,
        text: stringify(manifest, {
          version: '1.1',
          lineWidth: 0,
          aliasDuplicateObjects: false,
        }),
        usage: `${BEFORE_USE_BY_HAND}\nkubectl create -f ${fileName}`,
      },
      notes: [...notes, ...this.engine.notes],
      manualRemoval: this.engine.manualRemoval(state),
    };
  }

  async inject(stored: JsonObject, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const state = stored as PlannedState;
    await this.objects.create(state, this.compile(state).manifest, signal);
  }

  async observe(
    stored: JsonObject,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const claim = await this.engine.observe(stored as EngineState, signal);
    return 'request' in stored
      ? confirmKill(
          this.environment.cluster,
          stored as PlannedState,
          claim,
          signal,
        )
      : claim;
  }

  remove(stored: JsonObject, signal: AbortSignal): Promise<void> {
    return this.engine.remove(stored as EngineState, signal);
  }

  async listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    const served = await this.availability.servedPlurals(signal);
    return findLeftovers(this.environment, this.engine, served, signal);
  }

  private dryRun(
    state: PlannedState,
    manifest: EngineManifest,
    signal: AbortSignal,
  ): Promise<Check> {
    const remedy = `Check that ${this.engine.title} is running, in a version that has these fields, and that no admission policy forbids them.`;
    return checkThat({ id: 'fault-admitted', remedy }, async () => {
      await this.objects.create(state, manifest, signal, 'All');
      return `The cluster accepts the ${manifest.kind} in a dry run.`;
    });
  }

  private compile({
    request,
    deadline,
  }: Pick<PlannedState, 'request' | 'deadline'>): Compiled {
    const compiled = this.engine.compile({
      ...request,
      lifetimeSeconds: secondsUntil(deadline),
    });
    if ('whyNot' in compiled)
      throw new CannotInject(
        compiled.whyNot,
        'Change the fault, or use another runner.',
      );
    return compiled;
  }

  private async plan(
    faultRequest: FaultRequest,
    depth: 'glance' | 'exact',
    signal: AbortSignal,
  ): Promise<Compiled & { state: PlannedState }> {
    const { fault, dependency } = faultRequest;
    // The drill would pass on requests that never met the fault.
    if (
      this.environment.forwardsLoad &&
      !dependency &&
      NETWORK_FAULT_TYPES.includes(fault.type)
    )
      throw new CannotInject(
        `Load through a port-forward would get past ${fault.type} on a service.`,
        "Set the environment's toolboxImage, or remove its load.portForward.",
      );
    const facts = await readPodFacts(
      this.environment,
      faultRequest,
      depth,
      signal,
    );
    const [request, { deadline }] = [toManifestRequest(facts), faultRequest];
    const compiled = this.compile({ request, deadline });
    const { name, namespace, container } = request;
    const pods = victimsOf(facts).map(pod => ({
      name: pod.metadata!.name!,
      uid: pod.metadata!.uid!,
      ends: endsOf(pod, container?.name),
    }));
    const plural = this.engine.pluralOf(compiled.manifest);
    return {
      ...compiled,
      state: { namespace, plural, name, pods, request, deadline },
    };
  }
}
