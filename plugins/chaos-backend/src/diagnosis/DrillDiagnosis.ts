import { sleep, within } from '@faultline/connectors';
import {
  auditAlerts,
  LogLine,
  measureHarm,
  secondsOf,
  TimedSpan,
} from '@faultline/core';
import {
  AlertAudit,
  Deployment,
  Diagnosis,
} from '@faultline/plugin-chaos-common';
import { HeldAlert } from '@faultline/plugin-chaos-node';
import { ReadyDrill } from '../drills/engine/underChaos';
import { messageOf } from '../platform/messageOf';
import { ownerOf } from '../environments/ConfiguredEnvironment';
import { collectLogs, Period } from '../telemetry/collectLogs';
import { collectSpans } from '../telemetry/collectSpans';
import { TelemetrySources } from '../telemetry/createTelemetrySources';
import { diagnoseRecording } from './diagnoseRecording';

/** What a drill's end waits at most for outside sources, and for the whole diagnosis. */
const SOURCES_MS = 3000;
const FINISH_MS = 5000;
/** Logs and spans reach their stores in batches. OpenTelemetry's SDKs send spans every 5 s. */
const LOGS_SETTLE_MS = 2000;
const SPANS_SETTLE_MS = 6000;
const ALERTMANAGER_POLL_MS = 2000;
/** The first look also finds the alerts' labels. */
const ALERTMANAGER_WATCH_MS = 10_000;
/** Connections open and caches fill during this share of the baseline. */
const WARM_UP_SHARE = 0.1;

/**
 * Collects while a drill recovers, and diagnoses it while it leaves its configured. It starts once the
 * fault is removed, never throws, and turns whatever goes wrong into a note.
 */
export class DrillDiagnosis {
  private readonly ended = new AbortController();
  private readonly sources: TelemetrySources;
  private readonly deployments: Deployment[];
  private readonly injectedAt: number;
  /** From the baseline to the fault's removal. */
  private readonly period: Period;
  private readonly logs: Promise<LogLine[]>;
  private readonly spans: Promise<TimedSpan[]>;
  private held?: HeldAlert[];
  private readonly notes = new Set<string>();

  constructor(private readonly drill: ReadyDrill) {
    const { plan, recorder, sampler, context } = drill;
    this.sources = plan.configured.telemetry ?? {};
    this.deployments = plan.located.running.map(peer => peer.deployment);
    recorder.record.work.logOwners = this.deployments.map(deployment => ({
      service: deployment.service,
      owner: ownerOf(plan.configured, deployment),
    }));
    this.injectedAt = secondsOf(recorder.report.injection!.start);
    const first = secondsOf(sampler.recording.samples[0].at);
    this.period = {
      start: first + WARM_UP_SHARE * (this.injectedAt - first),
      end: context.clock.now() / 1000,
    };
    this.logs = sleep(context.clock, LOGS_SETTLE_MS, this.ended.signal).then(
      () => this.readLogs(),
    );
    this.spans = this.readSpans();
    // The drill may end in an error, and nobody then waits for these.
    for (const collecting of [this.logs, this.spans])
      collecting.catch(() => {});
    this.watchAlertmanager();
  }

  /** Puts the diagnosis into the report, unless the drill must end at once. */
  async finish(): Promise<void> {
    const { recorder, stop } = this.drill;
    if (this.sources.spans)
      await this.untilSearchable(this.period.end, stop.signal);
    if (!stop.signal.aborted) {
      const [alerts, found] = await Promise.all([
        this.attempt('The alerts could not be audited', FINISH_MS, () =>
          this.audit(),
        ),
        this.attempt('The telemetry could not be diagnosed', FINISH_MS, () =>
          this.diagnose(),
        ),
      ]);
      recorder.update({
        diagnosis: {
          detection: null,
          rootCause: null,
          spread: null,
          ...found,
          alerts: alerts ?? null,
        },
        notes: [...recorder.report.notes, ...this.notes],
      });
    }
    this.ended.abort();
  }

  private attempt<T>(
    failure: string,
    ms: number,
    action: () => Promise<T>,
  ): Promise<T | undefined> {
    const { context, stop } = this.drill;
    return within(context.clock, ms, action, stop.signal).catch(error => {
      this.notes.add(`${failure}: ${messageOf(error)}`);
      return undefined;
    });
  }

  private untilSearchable(at: number, signal: AbortSignal): Promise<void> {
    const { clock } = this.drill.context;
    const { searchDelaySeconds = 0 } = this.sources;
    const searchableAt = (at + searchDelaySeconds) * 1000 + SPANS_SETTLE_MS;
    return sleep(clock, searchableAt - clock.now(), signal);
  }

  private async readLogs(): Promise<LogLine[]> {
    const { logs } = this.sources;
    if (!logs) return [];
    const { lines, cutShort } = await collectLogs(
      logs,
      {
        analysis: this.drill.context.analysis,
        deployments: this.deployments,
        edges: this.drill.recorder.record.work.edges ?? [],
      },
      this.period,
      this.ended.signal,
    );
    if (cutShort.length > 0)
      this.notes.add(
        `The diagnosis left out the logs of ${cutShort.join(
          ', ',
        )}: there were too many lines.`,
      );
    return lines;
  }

  private async readSpans(): Promise<TimedSpan[]> {
    const { spans } = this.sources;
    if (!spans) return [];
    const { located, scope } = this.drill.plan;
    const entryPoints = located.running.filter(({ service }) =>
      scope.watched.some(
        each => each.service === service.id && each.entryPoint,
      ),
    );
    const { signal } = this.ended;
    const found = await collectSpans(
      spans,
      {
        entryPoints,
        running: located.running,
        baseline: { ...this.period, end: this.injectedAt },
        fault: { ...this.period, start: this.injectedAt },
        untilSearchable: at => this.untilSearchable(at, signal),
      },
      signal,
    );
    for (const note of found.notes) this.notes.add(note);
    return found.spans;
  }

  /** Alertmanager forgets an alert when it ends. */
  private async watchAlertmanager(): Promise<void> {
    const { signal } = this.ended;
    while (this.sources.alerts && !signal.aborted) {
      await this.lookAtAlertmanager(ALERTMANAGER_WATCH_MS);
      await sleep(this.drill.context.clock, ALERTMANAGER_POLL_MS, signal);
    }
  }

  private async lookAtAlertmanager(ms: number): Promise<void> {
    const held = await this.attempt(
      'Alertmanager was not always heard',
      ms,
      async () =>
        this.sources.alerts?.held(this.deployments, this.ended.signal),
    );
    if (!held) return;
    const keyed = [...(this.held ?? []), ...held].map(
      alert =>
        [`${alert.name} ${alert.service} ${alert.since}`, alert] as const,
    );
    this.held = [...new Map(keyed).values()];
  }

  private async audit(): Promise<AlertAudit | undefined> {
    const { alerts, proposeRule } = this.sources;
    if (!alerts) return undefined;
    const { plan, sampler, recorder, context } = this.drill;
    const { deployments, injectedAt } = this;
    const end = new Date(context.clock.now());
    await this.lookAtAlertmanager(SOURCES_MS);
    const record = await alerts.record(
      { deployments, start: new Date(injectedAt * 1000), end, held: this.held },
      this.ended.signal,
    );
    const harm = measureHarm(sampler.recording.samples, plan.scope);
    if (recorder.report.hypothesisHeld) harm.users = undefined;
    const audit = auditAlerts(record, harm, injectedAt);
    if (audit.verdict !== 'missed') return audit;

    const hurt = plan.scope.watched.filter(({ service }) =>
      harm.services.get(service),
    );
    const { service, signal } =
      hurt.find(each => each.entryPoint) ?? hurt[0] ?? plan.scope.watched[0];
    const proposedRule = proposeRule?.({
      deployment: deployments.find(each => each.service === service)!,
      kind: harm.services.get(service) ?? harm.users!.kind,
      hypothesis: plan.scope.experiment.hypothesis,
      found: signal?.metrics[0],
    });
    return { ...audit, proposedRule };
  }

  private async diagnose(): Promise<Omit<Diagnosis, 'alerts'>> {
    const { plan, sampler, recorder, context } = this.drill;
    const { timing } = plan.scope;
    const [logs = [], spans = []] = await Promise.all([
      this.attempt('The diagnosis has no logs', SOURCES_MS, () => this.logs),
      this.attempt('The diagnosis has no traces', SOURCES_MS, () => this.spans),
    ]);
    // The fault's last effects show in the readings for a while.
    const end = this.period.end + timing.lagSeconds + timing.windowSeconds / 2;
    const { samples, ticks } = sampler.recording;
    const telemetry = {
      recording: { samples, ticks },
      scope: plan.scope,
      period: { ...this.period, end },
      injectedAt: this.injectedAt,
      logs,
      spans,
      edges: recorder.record.work.edges ?? [],
    };
    const { found, files } = await context.analysis.run(
      diagnoseRecording,
      [telemetry],
      this.ended.signal,
    );
    await this.attempt('The telemetry could not be kept for export', 1000, () =>
      context.exports!.save(recorder.report.id, files),
    );
    return found;
  }
}
