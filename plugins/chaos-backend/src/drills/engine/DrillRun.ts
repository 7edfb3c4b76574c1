import { isoNow, within } from '@faultline/connectors';
import {
  baselineChecks,
  evidenceOf,
  judgeDrill,
  signalChecks,
  testEdges,
} from '@faultline/core';
import { Check, LoadRun, LoadTick } from '@faultline/plugin-chaos-common';
import { DrillDiagnosis } from '../../diagnosis/DrillDiagnosis';
import { messageOf } from '../../platform/messageOf';
import { DrillContext } from '../DrillContext';
import { DrillRecord } from '../DrillRecord';
import { DrillPlan, preflight } from '../../preflight/preflight';
import { finish } from './finish';
import { DrillRecorder } from './DrillRecorder';
import { releaseEnvironment } from './releaseEnvironment';
import { LiveProfile } from './LiveProfile';
import { measureBaseline } from './measureBaseline';
import { Sampler } from './Sampler';
import { Silence } from './Silence';
import { StopSwitch } from './StopSwitch';
import { awaitRecovery, ReadyDrill, runFault, storeIntent } from './underChaos';

const LOAD_START_TIMEOUT_MS = 90_000;

function commonestFailure(ticks: LoadTick[]): string | undefined {
  const counts = new Map<string, number>();
  for (const [cause, count] of ticks.flatMap(tick =>
    Object.entries(tick.failures),
  ))
    counts.set(cause, (counts.get(cause) ?? 0) + count);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Takes one claimed drill through its five steps. */
export class DrillRun {
  private load?: LoadRun;
  private diagnosis?: DrillDiagnosis;
  private cause?: string;
  private replicaCount = 0;
  private revision?: string;

  constructor(
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {}

  /** Gives the finished record, for the caller to store. */
  async run(): Promise<DrillRecord> {
    const { recorder, stop, context } = this;
    const { clock } = context;
    let verdict: DrillRecord['report']['verdict'] = null;
    try {
      const drill = await this.prepare();
      if (drill) verdict = await this.drill(drill);
    } catch (error) {
      context.logger.error(
        `Drill ${recorder.report.id} failed to run`,
        error as Error,
      );
      stop.request({
        kind: 'error',
        message: `Faultline could not go on: ${messageOf(error)}`,
        at: isoNow(clock),
      });
    }
    if (!verdict) recorder.update({ stopReason: stop.reason });

    const configured = context.environments.get(recorder.report.environment);
    const diagnosing = this.diagnosis?.finish();
    // Whatever the load cannot stop by itself, leaving the configured removes or reports.
    await within(clock, 5000, async () => this.load?.stop()).catch(() => {});
    if (configured && !['queued', 'preflight'].includes(recorder.report.stage))
      await releaseEnvironment(configured, recorder, clock);
    await diagnosing;
    const report = finish(
      recorder.report,
      verdict ?? (recorder.report.stopReason ? 'aborted' : 'refused'),
      clock,
      this.cause,
    );
    return {
      work: recorder.record.work,
      report,
      evidence: evidenceOf(report, this.replicaCount, {
        revision: this.revision,
        pipelineRevision: recorder.record.work.pipelineRevision,
        neighbourhood: recorder.record.work.neighbourhood,
      }),
    };
  }

  /** Pre-flight and baseline. Gives undefined if the drill is refused or stopped. */
  private async prepare(): Promise<ReadyDrill | undefined> {
    const { recorder, stop, context } = this;
    if (stop.reason) return undefined;
    recorder.enter('preflight', 'Running the pre-flight checks.');
    const first = await this.check([]);
    if (!first) return undefined;

    recorder.enter('baseline', 'Starting the load.');
    if (!(await this.startLoad(first))) return undefined;
    if (first.rates?.fallback) recorder.note(first.rates.fallback);
    const sampler = new Sampler(first, this.load, context.clock, sample =>
      recorder.addSample(sample),
    );
    const { baseline, discovery } = await measureBaseline(
      sampler,
      recorder,
      context.clock,
      stop.signal,
    );
    if (stop.reason) return undefined;
    const { scope } = sampler;
    const verdicts = [
      ...(discovery ? signalChecks(scope, true) : []),
      ...baselineChecks(
        baseline,
        scope,
        commonestFailure(sampler.recording.ticks),
      ),
    ];
    recorder.update({
      baseline,
      signals: discovery && {
        ...discovery,
        waitingFor: undefined,
        services: discovery.services.map(signal => ({
          ...signal,
          choices: [],
        })),
      },
      preflight: [...recorder.report.preflight, ...verdicts],
    });
    if (verdicts.some(check => !check.passed)) return undefined;

    await new Silence(
      { ...first, scope },
      recorder,
      context.clock,
    ).coverDrill();
    // A rollout, a lock or Stop all may have come since, so the plan is made again.
    const second = await this.check(verdicts);
    return (
      second && {
        plan: {
          ...second,
          scope: { ...scope, replicas: second.scope.replicas },
        },
        baseline,
        sampler,
        profile:
          this.load &&
          new LiveProfile(first.load!, this.load, recorder, context.clock),
        recorder,
        stop,
        context,
      }
    );
  }

  private async check(earlier: Check[]): Promise<DrillPlan | undefined> {
    const { report, work } = this.recorder.record;
    const { checks, plan } = await preflight(
      report.id,
      { ...work, experiment: report.experiment },
      this.context,
      this.stop.signal,
    );
    if (this.stop.reason) return undefined;
    this.recorder.update({ preflight: [...checks, ...earlier] });
    return plan;
  }

  private async startLoad({ load, configured }: DrillPlan): Promise<boolean> {
    if (!load) return true;
    try {
      this.load = await within(
        this.context.clock,
        LOAD_START_TIMEOUT_MS,
        signal => configured.environment.load.start(load, signal),
        this.stop.signal,
      );
      return true;
    } catch (error) {
      const failed = {
        id: 'load-started',
        passed: false,
        message: `The load did not start: ${messageOf(error)}`,
        remedy: 'Remove that cause, and run the drill again.',
      };
      if (!this.stop.reason)
        this.recorder.update({
          preflight: [...this.recorder.report.preflight, failed],
        });
      return false;
    }
  }

  /** Injection, recovery and verdict. Gives null if the drill is stopped before it injects. */
  private async drill(
    drill: ReadyDrill,
  ): Promise<DrillRecord['report']['verdict']> {
    const { recorder, stop, context } = this;
    const { scope } = drill.plan;
    try {
      await storeIntent(drill);
      stop.signal.throwIfAborted();
    } catch (error) {
      recorder.record.work.fault = undefined;
      recorder.update({ cleanup: 'not-needed', injection: null });
      if (stop.reason) return null;
      throw error;
    }
    const trace = await runFault(drill);
    stop.rearm();
    if (context.exports) this.diagnosis = new DrillDiagnosis(drill);
    const recovery =
      recorder.report.cleanup === 'confirmed'
        ? await awaitRecovery(drill)
        : null;
    const cleanupConfirmed = recorder.report.cleanup === 'confirmed';
    const stopReason = stop.reason;

    const outcome = {
      recording: drill.sampler.recording,
      baseline: drill.baseline,
      offeredFactor: drill.profile?.offeredFactor,
      trace,
      stopReason,
      cleanupConfirmed,
      recovery,
    };
    const { verdict, cause, proof, ...figures } = judgeDrill(outcome, scope);
    this.cause = cause;
    this.replicaCount = scope.replicas.total;
    const revisionOf = (id: string): string | undefined =>
      drill.plan.located.running.find(peer => peer.service.id === id)
        ?.deployment.revision;
    this.revision = revisionOf(scope.experiment.target.service);
    const edges = testEdges(
      { ...figures, verdict },
      recorder.record.work.callers ?? [],
      outcome,
      scope,
    );
    recorder.update({
      ...figures,
      edges: edges.map(test => ({
        ...test,
        revision: revisionOf(test.dependent),
      })),
      stopReason,
      injection: { ...recorder.report.injection!, ...proof },
      recovery: recovery && {
        recovered: recovery.recovered,
        seconds: recovery.seconds,
        outstanding: recovery.outstanding,
        ...(recovery.onlyMissing && { onlyMissing: true }),
      },
    });
    if (recovery?.recovered)
      await new Silence(drill.plan, recorder, context.clock).coverAftermath();
    return verdict;
  }
}
