import { Clock } from '@faultline/connectors';
import { DrillScope, Recording, withDiscovery } from '@faultline/core';
import {
  Deployment,
  LoadTick,
  SignalDiscovery,
  StepSample,
} from '@faultline/plugin-chaos-common';
import { SentLoad, Signals, SignalWatch } from '@faultline/plugin-chaos-node';
import { Poller } from '../../platform/Poller';
import { DrillPlan, StepPlan } from '../../preflight/DrillPlan';

/** What is read for one step, and the drill as that step sees it. The first step's also reads every service in reach. */
export class StepWatch {
  readonly recording: Recording;
  /** As the baseline has confirmed it so far. */
  scope: DrillScope;
  readonly signals: Poller<Signals>;
  private readonly target: Poller<Deployment | undefined>;
  private readonly watch: SignalWatch;

  constructor(
    { signals, configured }: DrillPlan,
    { scope, signalRequest, located }: StepPlan,
    ticks: LoadTick[],
    clock: Clock,
    private readonly first?: StepWatch,
  ) {
    this.scope = scope;
    const watch = (this.watch = signals.watch(signalRequest));
    this.recording = {
      samples: [],
      ticks,
      // Gathering them takes longer as a drill goes on, and no guard needs them.
      get counts() {
        const own = watch.counts?.();
        return own && { ...(first?.recording.counts ?? own), path: own.path };
      },
    };
    this.signals = new Poller(clock, signal => watch.read(signal));
    this.target = new Poller(clock, signal =>
      configured.environment.find(located.target.service, signal),
    );
  }

  /** Why the signals or the target could not be read just now. */
  get trouble(): string | undefined {
    return this.signals.error ?? this.target.error;
  }

  get replicas(): StepSample['replicas'] {
    const deployment = this.target.latest()?.value;
    const { total, names } = this.scope.replicas;
    const earlier = names ? [...names.planned, ...names.spared] : [];
    return deployment
      ? {
          ...(deployment.desiredReplicas > total && {
            unready: deployment.replicas
              .filter(({ name, ready }) => !ready && earlier.includes(name))
              .map(({ name }) => name),
          }),
          ready: deployment.replicas.filter(replica => replica.ready).length,
          desired: deployment.desiredReplicas,
          restarts: deployment.replicas.reduce(
            (restarts, replica) => restarts + replica.restarts,
            0,
          ),
        }
      : null;
  }

  refresh(): Promise<unknown> {
    return Promise.all([this.signals.refresh(), this.target.refresh()]);
  }

  /** Has the source check what it found against the load, and follows what it says. */
  confirm(load?: SentLoad): SignalDiscovery | undefined {
    const discovery = this.watch.confirm?.(load);
    if (!discovery) return undefined;
    const scope = withDiscovery(this.scope, discovery);
    const { watched, timing } = this.first?.scope ?? scope;
    this.scope = { ...scope, watched, timing };
    return discovery;
  }
}
