import { CHAOS_MESH_API_VERSION } from '@faultline/core';
import { Cluster } from '@faultline/plugin-chaos-backend-module-kubernetes';
import { isDeepStrictEqual } from 'node:util';
import { StandInController } from './StandInController';

const FINALIZER = 'chaos-mesh/records';

function event(operation: string, type: string, message?: string): object[] {
  return [
    {
      operation,
      type,
      timestamp: '2026-01-01T00:00:00Z',
      ...(message && { message }),
    },
  ];
}

/** Moves each record one phase a round, as Chaos Mesh's controller does. */
export class ChaosMeshStandIn extends StandInController {
  constructor(cluster: Cluster, namespace: string) {
    super(cluster, namespace, CHAOS_MESH_API_VERSION, [
      'podchaos',
      'networkchaos',
      'stresschaos',
    ]);
  }

  protected async reconcile(plural: string, chaos: any): Promise<void> {
    const {
      name,
      resourceVersion,
      finalizers = [],
      deletionTimestamp,
    } = chaos.metadata;
    const setFinalizers = (next: string[]) =>
      this.patch(plural, name, {
        metadata: { resourceVersion, finalizers: next },
      });
    if (!chaos.status && !finalizers.includes(FINALIZER)) {
      await setFinalizers([...finalizers, FINALIZER]);
      return;
    }
    const desiredPhase = this.desiredPhase(chaos);
    const before =
      chaos.status?.experiment.containerRecords ?? this.select(chaos);
    const containerRecords = [];
    for (const record of before)
      containerRecords.push(await this.advance(chaos, record, desiredPhase));
    const faulted = containerRecords.filter(({ phase }) =>
      phase.startsWith('Injected'),
    );
    this.faults.set(
      name,
      faulted.map(({ id }) => id.split('/')[1]),
    );

    const allRecovered = containerRecords.every(
      ({ phase }) => phase === 'Not Injected',
    );
    const status = {
      conditions: [
        { type: 'AllRecovered', status: allRecovered ? 'True' : 'False' },
      ],
      experiment: { desiredPhase, containerRecords },
    };
    if (
      !isDeepStrictEqual(
        JSON.parse(JSON.stringify(chaos.status ?? {})),
        JSON.parse(JSON.stringify(status)),
      )
    )
      await this.patch(plural, name, { status });
    else if (
      deletionTimestamp &&
      allRecovered &&
      finalizers.includes(FINALIZER)
    )
      await setFinalizers(
        finalizers.filter((other: string) => other !== FINALIZER),
      );
  }

  private desiredPhase({ metadata, spec }: any): string {
    if (metadata.deletionTimestamp) return 'Stop';
    if (spec.action?.endsWith('-kill')) return 'Run';
    const isOver =
      !this.quirks.ignoresDuration &&
      Date.now() >
        Date.parse(metadata.creationTimestamp) +
          parseInt(spec.duration, 10) * 1000;
    return isOver ||
      metadata.annotations?.['experiment.chaos-mesh.org/pause'] === 'true'
      ? 'Stop'
      : 'Run';
  }

  private select({ spec }: any): object[] {
    return this.chosen(spec.selector.pods[this.namespace]).map(pod => ({
      id: [this.namespace, pod, ...(spec.containerNames ?? [])].join('/'),
      selectorKey: '.',
      phase: 'Not Injected',
      injectedCount: 0,
      recoveredCount: 0,
    }));
  }

  private async advance(
    { kind, spec }: any,
    record: any,
    desiredPhase: string,
  ): Promise<any> {
    const { phase } = record;
    if (phase === (desiredPhase === 'Run' ? 'Injected' : 'Not Injected'))
      return record;
    // A network fault goes through a second controller. Once begun, it is finished even if it is no longer wanted.
    if (kind === 'NetworkChaos' && !phase.endsWith('/Wait'))
      return { ...record, phase: `${phase}/Wait` };
    return phase.startsWith('Not')
      ? this.apply(spec, record)
      : this.recover(record);
  }

  private async apply({ action }: any, record: any): Promise<any> {
    if (this.quirks.failsToInject)
      return {
        ...record,
        events: event('Apply', 'Failed', 'no runtime socket'),
      };
    await this.kill(action, record.id);
    return {
      ...record,
      phase: 'Injected',
      injectedCount: record.injectedCount + 1,
      events: event('Apply', 'Succeeded'),
    };
  }

  private recover(record: any): any {
    if (this.quirks.failsToRollBack)
      return {
        ...record,
        events: event('Recover', 'Failed', 'daemon unreachable'),
      };
    return {
      ...record,
      phase: 'Not Injected',
      recoveredCount: record.recoveredCount + 1,
      events: event('Recover', 'Succeeded'),
    };
  }

  private async kill(action: string, id: string): Promise<void> {
    const [namespace, pod, container] = id.split('/');
    if (action === 'pod-kill') await this.killPods([pod]);
    if (action === 'container-kill' && !this.quirks.claimsKills)
      await this.cluster.exec(
        { namespace, pod, container, command: ['touch', '/tmp/die'] },
        this.signal,
      );
  }
}
