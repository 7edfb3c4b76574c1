import {
  baselineSeconds,
  longestRecoverySeconds,
  readLoad,
  Recording,
  usableReading,
} from '@faultline/core';
import {
  Deployment,
  LoadRun,
  Reading,
  Sample,
  Stage,
} from '@faultline/plugin-chaos-common';
import { Signals } from '@faultline/plugin-chaos-node';
import { Clock, isoNow, sleep, within } from '../../time/Clock';
import { DrillPlan } from '../plan/preflight';
import { Poller } from './Poller';

export const MAX_STORED_SAMPLES = 3000;

/** The fault's part in a sample. */
export interface FaultProbe {
  refresh(): Promise<void>;
  latest(): Sample['fault'];
}

/** Takes a drill's samples at a steady pace, whichever of its sources is slow or down. */
export class Sampler {
  readonly recording: Recording = { samples: [], ticks: [] };
  private readonly signals: Poller<Signals>;
  private readonly target: Poller<Deployment | undefined>;
  private readonly intervalMs: number;
  /** Of a very long drill, only every so-many-th sample is stored. Guards and verdicts see them all. */
  private readonly stride: number;
  private nextAt = 0;

  constructor(
    private readonly plan: DrillPlan,
    private readonly load: LoadRun | undefined,
    private readonly clock: Clock,
    private readonly store: (sample: Sample) => void,
  ) {
    const { scope } = plan;
    const watch = plan.signals.watch(plan.signalRequest);
    this.signals = new Poller(clock, signal => watch.read(signal));
    this.target = new Poller(clock, signal =>
      plan.site.environment.find(plan.located.target.service, signal),
    );
    this.intervalMs = scope.settings.sampleSeconds * 1000;
    const longestSeconds =
      baselineSeconds(scope) +
      scope.experiment.blastRadius.maxDurationSeconds +
      longestRecoverySeconds(scope);
    this.stride =
      Math.floor(
        longestSeconds /
          scope.settings.sampleSeconds /
          (MAX_STORED_SAMPLES - 10),
      ) + 1;
  }

  /** Why the signals or the target could not be read just now. */
  get trouble(): string | undefined {
    return this.signals.error ?? this.target.error;
  }

  /** The next sample when it is due, or undefined if the signal aborts or the time `until` comes first. */
  async next(
    stage: Stage,
    {
      signal,
      until,
      fault,
    }: { signal: AbortSignal; until: number; fault?: FaultProbe },
  ): Promise<Sample | undefined> {
    const { clock } = this;
    await sleep(clock, Math.min(this.nextAt, until) - clock.now(), signal);
    if (this.nextAt >= until || clock.now() >= until || signal.aborted) {
      this.takeTicks();
      return undefined;
    }
    this.nextAt = clock.now() + this.intervalMs;
    const refresh = (): Promise<unknown> =>
      Promise.all([
        this.signals.refresh(),
        this.target.refresh(),
        fault?.refresh(),
      ]);
    // A source that is late is left out of this sample, or stands with its last answer.
    await within(clock, this.intervalMs * 0.8, refresh, signal).catch(() => {});
    this.takeTicks();
    const sample = this.assemble(stage, fault?.latest() ?? null);
    this.recording.samples.push(sample);
    if (sample.sequence % this.stride === 0) this.store(sample);
    return sample;
  }

  private takeTicks(): void {
    const ticks = this.load?.takeTicks() ?? [];
    // The load may run under another machine's clock.
    const offset = this.clock.now() - (ticks.at(-1)?.at ?? 0);
    this.recording.ticks.push(
      ...ticks.map(tick => ({ ...tick, at: tick.at + offset })),
    );
  }

  private assemble(stage: Stage, fault: Sample['fault']): Sample {
    const { scope } = this.plan;
    const signals = this.signals.latest();
    const deployment = this.target.latest()?.value;
    const usable = (reading: Reading | null | undefined): Reading | null =>
      usableReading(reading, signals?.heldSeconds ?? 0, scope);
    return {
      sequence: this.recording.samples.length + 1,
      at: isoNow(this.clock),
      stage,
      load: readLoad(this.recording.ticks, this.clock.now()),
      services: Object.fromEntries(
        scope.watched.map(({ service }) => [
          service,
          usable(signals?.value.services[service]),
        ]),
      ),
      path: usable(signals?.value.path),
      replicas: deployment
        ? {
            ready: deployment.replicas.filter(replica => replica.ready).length,
            desired: deployment.desiredReplicas,
            restarts: deployment.replicas.reduce(
              (restarts, replica) => restarts + replica.restarts,
              0,
            ),
          }
        : null,
      fault,
    };
  }
}
