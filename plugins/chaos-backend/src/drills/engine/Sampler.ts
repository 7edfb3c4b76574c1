import { Clock, isoNow, sleep, within } from '@faultline/connectors';
import {
  baselineSeconds,
  DrillScope,
  longestRecoverySeconds,
  readLoad,
  Recording,
  sampleOfStep,
  usableReading,
} from '@faultline/core';
import {
  LoadRun,
  LoadTick,
  Reading,
  Sample,
  SignalDiscovery,
  Stage,
} from '@faultline/plugin-chaos-common';
import { SentLoad, Signals } from '@faultline/plugin-chaos-node';
import { DrillPlan } from '../../preflight/DrillPlan';
import { StepWatch } from './StepWatch';

const MAX_STORED_SAMPLES = 3000;
/** A tick may wait this long to be taken, so a smaller difference says nothing of the clocks. */
const SAME_CLOCK_MS = 1000;

/** A step's fault, as a sample has it. */
export interface FaultProbe {
  refresh(): Promise<void>;
  latest(): Sample['fault'];
}

/** Takes a drill's samples at a steady pace, whichever of its sources is slow or down. */
export class Sampler {
  readonly steps: StepWatch[];
  /** The time for which samples were due and this process stood still. */
  stalledMs = 0;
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
    const ticks: LoadTick[] = [];
    const first = new StepWatch(plan, plan, ticks, clock);
    this.steps = [
      first,
      ...plan.furtherSteps.map(
        step => new StepWatch(plan, step, ticks, clock, first),
      ),
    ];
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

  /** The first step's, as is `recording`. */
  get scope(): DrillScope {
    return this.steps[0].scope;
  }

  get recording(): Recording {
    return this.steps[0].recording;
  }

  /** Why the signals or a target could not be read just now. */
  get trouble(): string | undefined {
    return this.steps.find(step => step.trouble)?.trouble;
  }

  /** What the source has found for the services, once it has checked that against the load. */
  confirm(load?: SentLoad): SignalDiscovery | undefined {
    const found = this.steps.map(step => step.confirm(load));
    const waitingFor = found.find(each => each?.waitingFor)?.waitingFor;
    return found[0] && { ...found[0], waitingFor };
  }

  /** The next sample when it is due, or undefined if the signal aborts or the time `until` comes first. */
  async next(
    stage: Stage,
    {
      signal,
      until,
      faults,
    }: { signal: AbortSignal; until: number; faults?: FaultProbe[] },
  ): Promise<Sample | undefined> {
    const { clock } = this;
    const dueAt = Math.max(clock.now(), Math.min(this.nextAt, until));
    const isOver = dueAt >= until;
    await sleep(clock, dueAt - clock.now(), signal);
    const lateMs = clock.now() - dueAt;
    if (lateMs > this.intervalMs) this.stalledMs += lateMs;
    // A fault whose time ran out in a stall ends at once. Another stage still takes the sample that was due.
    if (isOver || (faults && clock.now() >= until) || signal.aborted) {
      this.takeTicks();
      return undefined;
    }
    this.nextAt = clock.now() + this.intervalMs;
    const refresh = (): Promise<unknown> =>
      Promise.all(
        [...this.steps, ...(faults ?? [])].map(each => each.refresh()),
      );
    // A source that is late is left out of this sample, or stands with its last answer.
    await within(clock, this.intervalMs * 0.8, refresh, signal).catch(() => {});
    this.takeTicks();
    const sample = this.assemble(stage, faults);
    this.steps.forEach(({ recording }, index) =>
      recording.samples.push(sampleOfStep(sample, index)),
    );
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

  private assemble(stage: Stage, faults?: FaultProbe[]): Sample {
    const { scope } = this;
    const usable = (
      { signals }: StepWatch,
      pick: (signals: Signals) => Reading | null | undefined,
    ): Reading | null => {
      const latest = signals.latest();
      return usableReading(
        latest && pick(latest.value),
        latest?.heldSeconds ?? 0,
        scope,
      );
    };
    const readingsOf = (step: StepWatch, ids: string[]): Sample['services'] =>
      Object.fromEntries(
        ids.map(id => [id, usable(step, ({ services }) => services[id])]),
      );
    const steps = this.steps.map((step, index) => {
      const { consumer, target } = step.scope.step;
      return {
        path: usable(step, ({ path }) => path),
        replicas: step.replicas,
        fault: faults?.[index].latest() ?? null,
        ...(consumer && {
          services: readingsOf(step, [consumer.broker, target.service]),
        }),
      };
    });
    return {
      sequence: this.recording.samples.length + 1,
      at: isoNow(this.clock),
      stage,
      load: readLoad(this.recording.ticks, this.clock.now()),
      ...steps[0],
      services: readingsOf(
        this.steps[0],
        scope.watched.map(({ service }) => service),
      ),
      ...(steps.length > 1 && { steps }),
    };
  }
}
