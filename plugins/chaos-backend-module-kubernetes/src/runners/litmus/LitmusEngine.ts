import {
  CompiledFault,
  compileLitmus,
  EngineManifest,
  LITMUS_API_VERSION,
  ManifestRequest,
} from '@faultline/core';
import { Check } from '@faultline/plugin-chaos-common';
import {
  faultName,
  FaultObservation,
  RunnerProvider,
} from '@faultline/plugin-chaos-node';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, resourcePath, Right } from '../../cluster';
import { Engine, EngineState, ObjectRef } from '../engine/Engine';
import { EngineObjects } from '../engine/EngineObjects';
import { checkLitmusSetUp } from './checkLitmusSetUp';
import { endFaultPods, FAULT_POD_RIGHTS } from './endFaultPods';
import {
  ChaosEngine,
  ChaosResult,
  injectedIn,
  judgeRun,
  LitmusRun,
} from './judgeRun';

const FINALIZER = 'chaosengine.litmuschaos.io/finalizer';
const [ENGINES, RESULTS] = ['chaosengines', 'chaosresults'];
const TIDY_WITHIN_MS = 1000;

export const LITMUS_FAULTS: RunnerProvider['faults'] = {
  'pod-kill': {
    on: 'service',
    verified: 'real',
    how: '`pod-delete`, once only',
  },
  'cpu-stress': { on: 'service', verified: 'real', how: '`pod-cpu-hog`' },
  'memory-pressure': {
    on: 'service',
    verified: 'real',
    how: '`pod-memory-hog`',
  },
  'disk-fill': {
    on: 'service',
    verified: 'real',
    how: '`disk-fill`, within the ephemeral-storage limit',
  },
  latency: { on: 'both', verified: 'contract', how: '`pod-network-latency`' },
  'packet-loss': {
    on: 'both',
    verified: 'contract',
    how: '`pod-network-loss`',
  },
  partition: {
    on: 'both',
    verified: 'contract',
    how: '`pod-network-loss` of 100%',
  },
  'connection-timeout': {
    on: 'both',
    verified: 'contract',
    how: '`pod-network-loss` of 100%',
  },
  'dns-failure': { on: 'both', verified: 'real', how: '`pod-dns-error`' },
  'http-error': {
    on: 'service',
    verified: 'real',
    how: '`pod-http-status-code`, without 429 or a body',
  },
};

export class LitmusEngine implements Engine {
  // Each helper replaces, and later deletes, the pod's one root queueing discipline.
  readonly keepsOneNetworkFault = true;
  readonly name = 'litmus';
  readonly title = 'LitmusChaos';
  readonly apiVersion = LITMUS_API_VERSION;
  readonly faults = LITMUS_FAULTS;
  readonly plurals = [ENGINES, RESULTS];
  readonly notes = [
    "The fault begins once Litmus's own pods have started, which takes about 20 s, and its duration counts from then. Stopping it can take their 30 s of grace.",
  ];
  private readonly objects: EngineObjects;

  constructor(
    private readonly cluster: Cluster,
    private readonly serviceAccount: string,
  ) {
    this.objects = new EngineObjects(cluster, this.apiVersion);
  }

  compile(request: ManifestRequest): CompiledFault {
    return compileLitmus(request, { serviceAccount: this.serviceAccount });
  }

  pluralOf(): string {
    return ENGINES;
  }

  rightsFor(): Right[] {
    const on = (resource: string, ...verbs: string[]) =>
      verbs.map(verb => ({ verb, resource, group: 'litmuschaos.io' }));
    return [
      ...on(ENGINES, 'create', 'get', 'list', 'patch', 'delete'),
      ...on(RESULTS, 'list', 'delete'),
      ...on('chaosexperiments', 'get'),
      { verb: 'get', resource: 'serviceaccounts' },
      ...FAULT_POD_RIGHTS,
    ];
  }

  checkSetUp(manifest: EngineManifest, signal: AbortSignal): Promise<Check[]> {
    return checkLitmusSetUp(this.cluster, manifest, signal);
  }

  ownerOf({ namespace }: ObjectRef, drillId: string): ObjectRef {
    return { namespace, plural: ENGINES, name: faultName(drillId) };
  }

  async observe(
    state: EngineState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    return judgeRun(
      await this.read(state, signal),
      state.pods.map(({ name }) => name),
    );
  }

  /** The result of a slower rollback is left for a later call, such as the sweeper's. */
  async remove(state: EngineState, signal: AbortSignal): Promise<void> {
    const engine = await this.objects.patch<ChaosEngine>(
      state,
      { spec: { engineState: 'stop' } },
      signal,
    );
    // The finalizer holds it until its pods are gone, and nobody can set it to run again.
    if (engine?.metadata!.finalizers?.includes(FINALIZER))
      await this.objects.delete(state, signal);
    if (engine) await endFaultPods(this.cluster, engine, signal);

    for (
      const until = Date.now() + TIDY_WITHIN_MS;
      Date.now() < until;
      await sleep(100, undefined, { signal })
    ) {
      const run = await this.read(state, signal);
      if (judgeRun(run, []).status !== 'absent') continue;
      if (run.engine) await this.objects.delete(state, signal);
      if (run.result)
        await this.objects.delete(
          { ...state, plural: RESULTS, name: run.result.metadata!.name! },
          signal,
        );
      return;
    }
  }

  manualRemoval({ namespace, name, pods }: EngineState): string {
    return [
      `kubectl delete chaosengine -n ${namespace} ${name}`,
      `# If that hangs, restart Litmus's operator. Do not strip the finalizer ${FINALIZER}: that leaves the fault's pods running.`,
      `# If the ChaosResult ${name}-* still shows a pod as injected, replace the pods, and then delete that result:`,
      `#   kubectl delete pod -n ${namespace} ${pods
        .map(pod => pod.name)
        .join(' ')}`,
    ].join('\n');
  }

  private async read(
    state: EngineState,
    signal: AbortSignal,
  ): Promise<LitmusRun> {
    // In this order, so that an engine that has ended is never paired with an older result.
    const engine = await this.objects.get<ChaosEngine>(state, signal);
    // The end of a result's name depends on the installed fault.
    const results = await this.objects.list<ChaosResult>(
      { ...state, plural: RESULTS },
      signal,
    );
    const result = results.find(({ metadata }) =>
      metadata!.name!.startsWith(`${state.name}-`),
    );
    const isStopped = engine?.spec.engineState !== 'active';
    const gone = result && isStopped ? await this.gone(result, signal) : [];
    return { engine, result, gone };
  }

  /** Litmus cannot roll back a pod that has gone, and leaves it marked as injected. */
  private async gone(
    result: ChaosResult,
    signal: AbortSignal,
  ): Promise<string[]> {
    const { namespace } = result.metadata!;
    const gone: string[] = [];
    for (const name of injectedIn(result)) {
      const path = resourcePath('v1', namespace!, 'pods', name);
      if (!(await this.cluster.requestOptional({ path }, signal)))
        gone.push(name);
    }
    return gone;
  }
}
