import { LITMUS_API_VERSION } from '@faultline/core';
import { Cluster } from '@faultline/plugin-chaos-backend-module-kubernetes';
import { StandInController } from './StandInController';

const FINALIZER = 'chaosengine.litmuschaos.io/finalizer';

function annotations(pods: string[], status: string | null): object {
  return {
    annotations: Object.fromEntries(pods.map(pod => [`pod/${pod}`, status])),
  };
}

/** Plays Litmus's operator, its Job and its injector pods. */
export class LitmusStandIn extends StandInController {
  private readonly endsAt = new Map<string, number>();

  constructor(cluster: Cluster, namespace: string) {
    super(cluster, namespace, LITMUS_API_VERSION, ['chaosengines']);
  }

  async objects(): Promise<any[]> {
    return [...(await super.objects()), ...(await this.list('chaosresults'))];
  }

  protected async reconcile(plural: string, engine: any): Promise<void> {
    const {
      name,
      resourceVersion,
      finalizers = [],
      deletionTimestamp,
    } = engine.metadata;
    const isWanted = engine.spec.engineState === 'active' && !deletionTimestamp;
    if (!engine.status && isWanted) {
      await this.patch(plural, name, {
        metadata: { resourceVersion, finalizers: [...finalizers, FINALIZER] },
        status: {
          engineStatus: 'initialized',
          experiments: [{ status: 'Running' }],
        },
      });
    }
    if (engine.status?.engineStatus !== 'initialized') return;

    const endsAt = this.endsAt.get(name);
    if (isWanted && !endsAt) await this.begin(engine);
    else if (
      !isWanted ||
      (!this.quirks.ignoresDuration && Date.now() > endsAt!)
    ) {
      if (endsAt) await this.end(engine, isWanted);
      await this.patch(plural, name, {
        metadata: {
          resourceVersion,
          finalizers: finalizers.filter((other: string) => other !== FINALIZER),
        },
        spec: { engineState: 'stop' },
        status: { engineStatus: isWanted ? 'completed' : 'stopped' },
      });
    }
  }

  private async begin({ metadata, spec }: any): Promise<void> {
    const [{ name: fault, spec: settings }] = spec.experiments;
    const env = Object.fromEntries(
      settings.components.env.map(({ name, value }: any) => [name, value]),
    );
    const pods = this.quirks.failsToInject
      ? []
      : this.chosen(env.TARGET_PODS.split(','));
    const marked = fault === 'pod-delete' ? [] : pods;
    const experimentStatus = this.quirks.failsToInject
      ? {
          phase: 'Error',
          verdict: 'Error',
          errorOutput: {
            reason: JSON.stringify({
              source: 'helper'.repeat(40),
              reason: 'no runtime socket\n',
              target: '{}',
            }),
          },
        }
      : { phase: 'Running', verdict: 'Awaited' };
    const body = {
      apiVersion: this.apiVersion,
      kind: 'ChaosResult',
      metadata: {
        name: `${metadata.name}-${fault}`,
        labels: { chaosUID: metadata.uid },
        ...annotations(marked, 'injected'),
      },
      status: { experimentStatus },
    };
    this.faults.set(metadata.name, marked);
    this.endsAt.set(
      metadata.name,
      Date.now() + env.TOTAL_CHAOS_DURATION * 1000,
    );
    await this.cluster.request(
      { method: 'POST', path: this.path('chaosresults'), body },
      this.signal,
    );
    if (fault === 'pod-delete') await this.killPods(pods);
  }

  /** A rollback that fails still ends in `Pass` or `Stopped`: only the targets show it. */
  private async end(
    { metadata, spec }: any,
    completed: boolean,
  ): Promise<void> {
    const pods = this.faults.get(metadata.name);
    if (!pods) return;
    const chaosStatus = this.quirks.failsToRollBack ? 'injected' : 'reverted';
    if (chaosStatus === 'reverted') this.faults.delete(metadata.name);
    await this.patch(
      'chaosresults',
      `${metadata.name}-${spec.experiments[0].name}`,
      {
        metadata: annotations(pods, null),
        status: {
          experimentStatus: completed
            ? { phase: 'Completed', verdict: 'Pass' }
            : { phase: 'Stopped', verdict: 'Stopped' },
          history: {
            targets: pods.map(name => ({ name, kind: 'pod', chaosStatus })),
          },
        },
      },
    );
  }
}
