import { within } from '@faultline/connectors';
import {
  longestRecoverySeconds,
  backlogChecks,
  baselineChecks,
  mergeChecks,
  signalChecks,
} from '@faultline/core';
import {
  Check,
  LoadRun,
  LoadTick,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { messageOf } from '../../platform/messageOf';
import { DrillContext } from '../../preflight/DrillContext';
import { DrillPlan } from '../../preflight/DrillPlan';
import { preflight, PreflightResult } from '../../preflight/preflight';
import { awaitScaling, isScalingUp, wake } from './autoscaling';
import { DrillRecorder } from './DrillRecorder';
import { LiveProfile } from './LiveProfile';
import { measureBaseline } from './measureBaseline';
import { Sampler } from './Sampler';
import { Silence } from './Silence';
import { intentOf } from './StepRun';
import { StopSwitch } from './StopSwitch';

const LOAD_START_TIMEOUT_MS = 90_000;

/** A drill that has passed its baseline. */
export interface ReadyDrill {
  plan: DrillPlan;
  sampler: Sampler;
  /** As each step sees it. */
  baselines: StageMeasurements[];
  profile?: LiveProfile;
}

function commonestFailure(ticks: LoadTick[]): string | undefined {
  const counts = new Map<string, number>();
  for (const [cause, count] of ticks.flatMap(tick =>
    Object.entries(tick.failures),
  ))
    counts.set(cause, (counts.get(cause) ?? 0) + count);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function loadFailure(error: unknown): Check {
  return {
    id: 'load-started',
    passed: false,
    message: `The load did not start: ${messageOf(error)}`,
    remedy: 'Remove that cause, and run the drill again.',
  };
}

function targetsIn(draft: PreflightResult['draft']): Required<Peer>[] {
  return [draft, ...draft.furtherSteps].flatMap(
    ({ located }) => located?.target ?? [],
  );
}

/** What comes before a fault, in this order. After a stop, each part returns and reports nothing. */
export class Preparation {
  load?: LoadRun;
  ready!: ReadyDrill;
  private plan!: DrillPlan;
  private sampler!: Sampler;
  private baselines: StageMeasurements[] = [];
  private baselineChecks: Check[] = [];

  constructor(
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {}

  async check(): Promise<void> {
    const { checks, plan } = await this.settledPreflight();
    if (this.stop.reason) return;
    if (plan) this.plan = plan;
    this.recorder.apply({ type: 'checked', checks });
  }

  async startLoad(): Promise<void> {
    const { recorder, stop, context } = this;
    const { load, configured, rates } = this.plan;
    try {
      this.load =
        load &&
        (await within(
          context.clock,
          LOAD_START_TIMEOUT_MS,
          signal => configured.environment.load.start(load, signal),
          stop.signal,
        ));
    } catch (error) {
      if (!stop.reason)
        recorder.apply({
          type: 'checked',
          checks: [...recorder.drill.preflight, loadFailure(error)],
        });
      return;
    }
    if (rates?.fallback) recorder.note(rates.fallback);
    recorder.apply({ type: 'load-started' });
  }

  async measure(): Promise<void> {
    const {
      recorder,
      stop,
      context: { clock },
    } = this;
    const sampler = (this.sampler = new Sampler(
      this.plan,
      this.load,
      clock,
      sample => recorder.addSample(sample),
    ));
    const { baselines, discovery } = await measureBaseline(
      sampler,
      recorder,
      clock,
      stop.signal,
    );
    if (stop.reason) return;
    const failure = commonestFailure(sampler.recording.ticks);
    this.baselines = baselines;
    this.baselineChecks = mergeChecks(
      sampler.steps.map(({ scope, recording }, index) => [
        ...(discovery ? signalChecks(scope, true) : []),
        ...baselineChecks(baselines[index], scope, failure),
        ...backlogChecks(recording.samples, scope),
      ]),
    );
    recorder.apply({
      type: 'measured',
      baseline: baselines[0],
      checks: this.baselineChecks,
      signals: discovery && {
        ...discovery,
        waitingFor: undefined,
        services: discovery.services.map(signal => ({
          ...signal,
          choices: [],
        })),
      },
    });
  }

  /** A rollout, a lock or Stop all may have come since, so the plan is made again. */
  async recheck(): Promise<void> {
    const {
      recorder,
      sampler,
      load,
      context: { clock },
    } = this;
    const { scope } = sampler;
    await awaitScaling(targetsIn(this.plan), {
      environment: this.plan.configured.environment,
      clock,
      signal: this.stop.signal,
    });
    await new Silence(this.plan, recorder, clock).coverDrill(
      longestRecoverySeconds(scope),
    );
    const { checks: fresh, plan } = await this.preflight();
    if (this.stop.reason) return;
    const checks = [...fresh, ...this.baselineChecks];
    if (!plan) {
      recorder.apply({ type: 'checked', checks });
      return;
    }
    const steps = [plan, ...plan.furtherSteps];
    sampler.steps.forEach((watch, index) => {
      watch.scope = { ...watch.scope, replicas: steps[index].scope.replicas };
    });
    this.ready = {
      plan: { ...plan, scope: sampler.scope },
      sampler,
      baselines: this.baselines,
      profile: load && new LiveProfile(this.plan.load!, load, recorder, clock),
    };
    recorder.apply({
      type: 'intended',
      checks,
      injections: steps.flatMap((step, index) =>
        step.scope.step.startAfterSeconds === 0
          ? intentOf(step.fault, index)
          : [],
      ),
    });
  }

  /** A target that is asleep is first woken, and one that is scaling up is waited for. */
  private async settledPreflight(): Promise<PreflightResult> {
    let result = await this.preflight(true);
    const { checks, draft, plan } = result;
    if (plan || !draft.configured) return result;
    const { environment } = draft.configured;
    const waiting = {
      environment,
      clock: this.context.clock,
      signal: this.stop.signal,
    };
    if (checks.every(check => check.passed)) {
      this.recorder.note(
        "A target was scaled to zero, so the drill's load was sent early to wake it.",
      );
      const isAwake = async (): Promise<boolean> =>
        !!(result = await this.preflight()).plan;
      return wake(draft.load!, isAwake, waiting).then(
        () => result,
        error => ({ ...result, checks: [...checks, loadFailure(error)] }),
      );
    }
    const scaling = targetsIn(draft).filter(({ deployment }) =>
      isScalingUp(deployment),
    );
    if (scaling.length === 0) return result;
    await awaitScaling(scaling, waiting);
    return this.preflight();
  }

  private preflight(mayWake = false): Promise<PreflightResult> {
    const { id, spec } = this.recorder.drill;
    return preflight(id, spec, this.context, this.stop.signal, mayWake);
  }
}
