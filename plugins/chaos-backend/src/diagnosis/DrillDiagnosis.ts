import { sleep, within } from '@faultline/connectors';
import { auditAlerts, LogLine, TimedSpan } from '@faultline/core';
import {
  AlertAudit,
  Deployment,
  Diagnosis,
} from '@faultline/plugin-chaos-common';
import { DiagnosisInput, LOGS_SETTLE_MS } from '../drills/state/DiagnosisInput';
import { Drill } from '../drills/state/Drill';
import { DrillEvent } from '../drills/state/DrillEvent';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { collectLogs } from '../telemetry/collectLogs';
import { collectSpans } from '../telemetry/collectSpans';
import { TelemetrySources } from '../telemetry/createTelemetrySources';
import { diagnoseTelemetry } from './diagnoseTelemetry';
import { ExportStore } from './ExportStore';
import { withProposedRule } from './withProposedRule';

/** How long a store may take to answer. The analysis itself has no limit. */
const SOURCE_MS = 20_000;
/** OpenTelemetry's SDKs send spans every 5 s. */
const SPANS_SETTLE_MS = 6000;

export interface DiagnosisContext
  extends Pick<DrillContext, 'analysis' | 'clock' | 'environments'> {
  exports: Pick<ExportStore, 'save'>;
}

/** Diagnoses one drill from what it stored and what the stores still hold. Whatever goes wrong becomes a note. */
export class DrillDiagnosis {
  private readonly sources: TelemetrySources;
  private readonly deployments: Deployment[];
  private readonly notes: string[] = [];

  constructor(
    private readonly drill: Drill,
    private readonly input: DiagnosisInput,
    private readonly context: DiagnosisContext,
    private readonly signal: AbortSignal,
  ) {
    const { environment } = drill.spec.experiment.blastRadius;
    this.sources = context.environments.get(environment)?.telemetry ?? {};
    this.deployments = input.services.map(({ peer }) => peer.deployment);
  }

  async run(): Promise<DrillEvent> {
    const [alerts = null, found] = await Promise.all([
      this.ask('The alerts could not be audited', signal => this.audit(signal)),
      this.attempt('The telemetry could not be diagnosed', () =>
        this.diagnose(),
      ),
    ]);
    return {
      type: 'diagnosed',
      diagnosis: {
        detection: null,
        rootCause: null,
        spread: null,
        ...found,
        alerts,
      },
      notes: this.notes,
    };
  }

  private attempt<T>(
    failure: string,
    action: () => Promise<T>,
  ): Promise<T | undefined> {
    return action().catch(error => {
      this.notes.push(`${failure}: ${messageOf(error)}`);
      return undefined;
    });
  }

  /** `from` is when, in epoch milliseconds, the store can first have the whole answer. */
  private ask<T>(
    failure: string,
    question: (signal: AbortSignal) => Promise<T>,
    from = 0,
  ): Promise<T | undefined> {
    const { clock } = this.context;
    const ms = Math.max(0, from - clock.now()) + SOURCE_MS;
    return this.attempt(failure, () =>
      within(clock, ms, question, this.signal),
    );
  }

  private async readLogs(signal: AbortSignal): Promise<LogLine[]> {
    const {
      input: { period, logs: gathered },
      deployments,
      context: { clock },
    } = this;
    if (!this.sources.logs) return [];
    await sleep(
      clock,
      period.end * 1000 + LOGS_SETTLE_MS - clock.now(),
      signal,
    );
    const { lines, cutShort } =
      gathered ??
      (await collectLogs(
        this.sources.logs,
        {
          analysis: this.context.analysis,
          deployments,
          edges: this.drill.spec.edges ?? [],
        },
        period,
        signal,
      ));
    if (cutShort.length > 0)
      this.notes.push(
        `The diagnosis left out the logs of ${cutShort.join(
          ', ',
        )}: there were too many lines.`,
      );
    return lines;
  }

  private searchableFrom(at: number): number {
    return (
      (at + (this.sources.searchDelaySeconds ?? 0)) * 1000 + SPANS_SETTLE_MS
    );
  }

  private async readSpans(signal: AbortSignal): Promise<TimedSpan[]> {
    const {
      input: { period, injectedAt, services },
      context: { clock },
    } = this;
    if (!this.sources.spans) return [];
    const { spans, notes } = await collectSpans(
      this.sources.spans,
      {
        entryPoints: services
          .filter(each => each.entryPoint)
          .map(each => each.peer),
        running: services.map(each => each.peer),
        baseline: { ...period, end: injectedAt },
        fault: { ...period, start: injectedAt },
        untilSearchable: at =>
          sleep(clock, this.searchableFrom(at) - clock.now(), signal),
      },
      signal,
    );
    this.notes.push(...notes);
    return spans;
  }

  private async audit(signal: AbortSignal): Promise<AlertAudit | undefined> {
    const {
      drill,
      deployments,
      sources: { alerts, proposeRule },
    } = this;
    if (!alerts) return undefined;
    const { injectedAt, endedAt, held, services, usersHarm } = this.input;
    const record = await alerts.record(
      {
        deployments,
        start: new Date(injectedAt * 1000),
        end: new Date(endedAt * 1000),
        held,
      },
      signal,
    );
    const harm = {
      users: drill.figures.hypothesisHeld ? undefined : usersHarm,
      services: new Map(
        services.map(each => [each.peer.service.id, each.harm]),
      ),
    };
    const audit = auditAlerts(record, harm, injectedAt);
    return audit.verdict === 'missed'
      ? withProposedRule(audit, drill, this.input, proposeRule)
      : audit;
  }

  private async diagnose(): Promise<Omit<Diagnosis, 'alerts'>> {
    const {
      id,
      spec: { experiment, edges = [] },
    } = this.drill;
    const { metrics, period, injectedAt } = this.input;
    const [logs = [], spans = []] = await Promise.all([
      this.ask('The diagnosis has no logs', signal => this.readLogs(signal)),
      this.ask(
        'The diagnosis has no traces',
        signal => this.readSpans(signal),
        this.searchableFrom(period.end),
      ),
    ]);
    const { analysis, exports } = this.context;
    const { found, files } = await analysis.run(
      diagnoseTelemetry,
      [{ metrics, logs, spans, edges }, injectedAt, experiment],
      this.signal,
    );
    await this.ask('The telemetry could not be kept for export', () =>
      exports.save(id, files),
    );
    return found;
  }
}
