import {
  CHAOS_MESH_API_VERSION,
  compileChaosMesh,
  EngineManifest,
} from '@faultline/core';
import { Check } from '@faultline/plugin-chaos-common';
import { FaultObservation, RunnerProvider } from '@faultline/plugin-chaos-node';
import { Cluster, Right } from '../../cluster';
import { Engine, EngineState, ObjectRef } from '../engine/Engine';
import { EngineObjects } from '../engine/EngineObjects';
import { Chaos, judgeChaos, liveRecords } from './judgeChaos';

const FINALIZER = 'chaos-mesh/records';
const PAUSE = 'experiment.chaos-mesh.org/pause';

export const CHAOS_MESH_FAULTS: RunnerProvider['faults'] = {
  'pod-kill': { on: 'service', verified: 'real', how: 'PodChaos, once only' },
  'pod-failure': { on: 'service', verified: 'real', how: 'PodChaos' },
  'container-kill': { on: 'service', verified: 'real', how: 'PodChaos' },
  'cpu-stress': { on: 'service', verified: 'real', how: 'StressChaos' },
  'memory-pressure': { on: 'service', verified: 'real', how: 'StressChaos' },
  latency: { on: 'both', verified: 'contract', how: 'NetworkChaos' },
  'packet-loss': { on: 'both', verified: 'contract', how: 'NetworkChaos' },
  partition: { on: 'both', verified: 'real', how: 'NetworkChaos' },
  'connection-timeout': {
    on: 'both',
    verified: 'real',
    how: 'NetworkChaos partition',
  },
  'dns-failure': { on: 'both', verified: 'real', how: 'DNSChaos' },
  'http-error': {
    on: 'service',
    verified: 'contract',
    how: 'HTTPChaos, on 100% only',
  },
};

export class ChaosMeshEngine implements Engine {
  readonly name = 'chaos-mesh';
  readonly title = 'Chaos Mesh';
  readonly apiVersion = CHAOS_MESH_API_VERSION;
  readonly faults = CHAOS_MESH_FAULTS;
  readonly plurals = [
    'podchaos',
    'networkchaos',
    'stresschaos',
    'dnschaos',
    'httpchaos',
  ];
  readonly notes = [
    "Chaos Mesh's controller ends the fault. While the controller is down, nothing does.",
  ];
  readonly compile = compileChaosMesh;
  private readonly objects: EngineObjects;

  constructor(cluster: Cluster) {
    this.objects = new EngineObjects(cluster, this.apiVersion);
  }

  pluralOf({ kind }: EngineManifest): string {
    return kind.toLocaleLowerCase('en-US');
  }

  rightsFor(resource: string): Right[] {
    return ['create', 'get', 'list', 'patch', 'delete'].map(verb => ({
      verb,
      resource,
      group: 'chaos-mesh.org',
    }));
  }

  /** Its admission webhook has its say in the dry run. */
  async checkSetUp(): Promise<Check[]> {
    return [];
  }

  ownerOf(found: ObjectRef): ObjectRef {
    return found;
  }

  async observe(
    state: EngineState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const chaos = await this.objects.get<Chaos>(state, signal);
    if (chaos)
      return judgeChaos(
        chaos,
        state.pods.map(({ name }) => name),
      );
    const evidence = `The cluster has no ${state.plural} ${state.name}, and Chaos Mesh lets one go only once it is rolled back.`;
    return { status: 'absent', affectedReplicas: [], evidence };
  }

  async remove(state: EngineState, signal: AbortSignal): Promise<void> {
    const chaos = await this.objects.patch<Chaos>(
      state,
      { metadata: { annotations: { [PAUSE]: 'true' } } },
      signal,
    );
    // With no finalizer to hold it, a delete would drop the records before the rollback.
    if (
      chaos &&
      (chaos.metadata!.finalizers?.includes(FINALIZER) ||
        liveRecords(chaos).length === 0)
    )
      await this.objects.delete(state, signal);
  }

  manualRemoval({ namespace, plural, name, pods }: EngineState): string {
    return [
      `kubectl delete ${plural} -n ${namespace} ${name}`,
      `# If that hangs, restart Chaos Mesh's controller. Do not strip the finalizer ${FINALIZER}: that leaves the fault in place.`,
      `# Replacing the pods ends the fault in any case: kubectl delete pod -n ${namespace} ${pods
        .map(pod => pod.name)
        .join(' ')}`,
    ].join('\n');
  }
}
