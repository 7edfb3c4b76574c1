import { Clock, isoNow, sleep, within } from '@faultline/connectors';
import {
  baselineSeconds,
  DrillScope,
  longestRecoverySeconds,
  readLoad,
  Recording,
  usableReading,
  withDiscovery,
} from '@faultline/core';
import {
  Deployment,
  LoadRun,
  Reading,
  Sample,
  SignalDiscovery,
  Stage,
} from '@faultline/plugin-chaos-common';
import { SentLoad, Signals, SignalWatch } from '@faultline/plugin-chaos-node';
import { DrillPlan } from '../../preflight/preflight';
import { Poller } from '../../platform/Poller';

const MAX_STORED_SAMPLES = 3000;
/** A tick may wait this long to be taken, so a smaller difference says nothing of the clocks. */
const SAME_CLOCK_MS = 1000;

/** The fault's part in a sample. */
export interface FaultProbe {
  refresh(): Promise<void>;
  latest(): Sample['fault'];
}

/** Takes a drill's samples at a steady pace, whichever of its sources is slow or down. */
export class Sampler {
  readonly recording: Recording;
  /** The time for which samples were due and this process stood still. */
  stalledMs = 0;
  /** As the baseline has confirmed it so far. */
  scope: DrillScope;
  private readonly watch: SignalWatch;
  private readonly signals: Poller<Signals>;
  private readonly target: Poller<Deployment | undefined>;
  private readonly intervalMs: number;
  /** Of a very long drill, only every so-many-th sample is stored. Guards and verdicts see them all. */
  private readonly stride: number;
  private nextAt = 0;
  /** How far our clock is ahead of the load's, judged by the tick that came fastest. */
  private tickOffsetMs = Infinity;

  constructor(
    plan: DrillPlan,
    private readonly load: LoadRun | undefined,
    private readonly clock: Clock,
    private readonly store: (sample: Sample) => void,
  ) {
    const { scope } = plan;
    this.scope = scope;
    const watch = (this.watch = plan.signals.watch(plan.signalRequest));
    this.recording = {
      samples: [],
      ticks: [],
      // Gathering them takes longer as a drill goes on, and no guard needs them.
      get counts() {
        return watch.counts?.();
      },
    };
    this.signals = new Poller(clock, signal => watch.read(signal));
    this.target = new Poller(clock, signal =>
      plan.configured.environment.find(plan.located.target.service, signal),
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

  /** Has the source check what it found against the load, and follows what it says. */
  confirm(load?: SentLoad): SignalDiscovery | undefined {
    const discovery = this.watch.confirm?.(load);
    if (discovery) this.scope = withDiscovery(this.scope, discovery);
    return discovery;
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
    const dueAt = Math.max(clock.now(), Math.min(this.nextAt, until));
    const isOver = dueAt >= until;
    await sleep(clock, dueAt - clock.now(), signal);
    const lateMs = clock.now() - dueAt;
    if (lateMs > this.intervalMs) this.stalledMs += lateMs;
    // A fault whose time ran out in a stall ends at once. Another stage still takes the sample that was due.
    if (isOver || (fault && clock.now() >= until) || signal.aborted) {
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
    for (const { at } of ticks)
      this.tickOffsetMs = Math.min(this.tickOffsetMs, this.clock.now() - at);
    const offset =
      Math.abs(this.tickOffsetMs) < SAME_CLOCK_MS ? 0 : this.tickOffsetMs;
    this.recording.ticks.push(
      ...ticks.map(tick => ({ ...tick, at: tick.at + offset })),
    );
  }

  private assemble(stage: Stage, fault: Sample['fault']): Sample {
    const { scope } = this;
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
