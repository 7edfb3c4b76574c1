import { sleep, within } from '@faultline/connectors';
import {
  drillMetrics,
  measureHarm,
  ruleSamplesOf,
  secondsOf,
} from '@faultline/core';
import { Deployment } from '@faultline/plugin-chaos-common';
import { HeldAlert } from '@faultline/plugin-chaos-node';
import { ownerOf } from '../../environments/ConfiguredEnvironment';
import { messageOf } from '../../platform/messageOf';
import { DrillContext } from '../../preflight/DrillContext';
import { collectLogs, Period } from '../../telemetry/collectLogs';
import { TelemetrySources } from '../../telemetry/createTelemetrySources';
import { DiagnosisInput, LOGS_SETTLE_MS } from '../state/DiagnosisInput';
import { Drill } from '../state/Drill';
import { DrillRecorder } from './DrillRecorder';
import { ReadyDrill } from './Preparation';
import { StopSwitch } from './StopSwitch';

const ALERTMANAGER_POLL_MS = 2000;
/** The first look also finds the alerts' labels. */
const ALERTMANAGER_WATCH_MS = 10_000;
const LAST_LOOK_MS = 3000;
/** Connections open and caches fill during this share of the baseline. */
const WARM_UP_SHARE = 0.1;

/**
 * Gathers, while a drill recovers, what would be lost by the time of its diagnosis: Alertmanager
 * forgets an alert when it ends, and a pod gives only the tail of its log.
 */
export class DiagnosisGatherer {
  private readonly ended = new AbortController();
  private readonly sources: TelemetrySources;
  private readonly deployments: Deployment[];
  private readonly injectedAt: number;
  private readonly period: Period;
  private logs?: DiagnosisInput['logs'];
  private held?: HeldAlert[];

  constructor(
    private readonly ready: ReadyDrill,
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: Pick<DrillContext, 'analysis' | 'clock'>,
  ) {
    const { plan, sampler } = ready;
    this.sources = plan.configured.telemetry ?? {};
    this.deployments = plan.located.running.map(peer => peer.deployment);
    this.injectedAt = secondsOf(recorder.drill.injections[0].start);
    const first = secondsOf(sampler.recording.samples[0].at);
    this.period = {
      start: first + WARM_UP_SHARE * (this.injectedAt - first),
      end: context.clock.now() / 1000,
    };
    // The diagnosis asks again for logs that have not come, and says why if they still do not.
    this.readLogs().catch(() => {});
    this.watchAlertmanager();
  }

  /** Gives nothing if the drill must end at once. */
  async finish(): Promise<
    { input: DiagnosisInput; logOwners: Drill['logOwners'] } | undefined
  > {
    const { period, stop } = this;
    const {
      plan: { scope, located, configured },
      sampler: { recording },
    } = this.ready;
    if (!stop.signal.aborted) await this.lookAtAlertmanager(LAST_LOOK_MS);
    this.ended.abort();
    if (stop.signal.aborted) return undefined;
    // The fault's last effects show in the readings for a while.
    const end =
      period.end + scope.timing.lagSeconds + scope.timing.windowSeconds / 2;
    const harm = measureHarm(recording.samples, scope);
    return {
      input: {
        period,
        injectedAt: this.injectedAt,
        endedAt: this.context.clock.now() / 1000,
        metrics: drillMetrics(recording, scope, { ...period, end }),
        usersHarm: harm.users,
        services: scope.watched.map(
          ({ service, entryPoint, signal }, index) => ({
            peer: located.running.find(peer => peer.service.id === service)!,
            entryPoint,
            harm: harm.services.get(service),
            metric: signal?.metrics[0],
            samples:
              this.sources.proposeRule &&
              (index === 0 || harm.services.get(service))
                ? ruleSamplesOf(
                    recording.samples,
                    service,
                    scope.timing.windowSeconds,
                  )
                : undefined,
          }),
        ),
        logs: this.logs,
        held: this.held,
      },
      logOwners: this.deployments.map(deployment => ({
        service: deployment.service,
        owner: ownerOf(configured, deployment),
      })),
    };
  }

  private async readLogs(): Promise<void> {
    const {
      sources,
      deployments,
      period,
      ended: { signal },
    } = this;
    if (!sources.logs) return;
    await sleep(this.context.clock, LOGS_SETTLE_MS, signal);
    signal.throwIfAborted();
    const edges = this.recorder.drill.spec.edges ?? [];
    this.logs = await collectLogs(
      sources.logs,
      { analysis: this.context.analysis, deployments, edges },
      period,
      signal,
    );
  }

  private async watchAlertmanager(): Promise<void> {
    const { signal } = this.ended;
    while (this.sources.alerts && !signal.aborted) {
      await this.lookAtAlertmanager(ALERTMANAGER_WATCH_MS);
      await sleep(this.context.clock, ALERTMANAGER_POLL_MS, signal);
    }
  }

  private async lookAtAlertmanager(ms: number): Promise<void> {
    const { sources, deployments, ended } = this;
    try {
      const held = await within(
        this.context.clock,
        ms,
        async () => sources.alerts?.held(deployments, ended.signal),
        this.stop.signal,
      );
      if (!held) return;
      const keyed = [...(this.held ?? []), ...held].map(
        alert =>
          [`${alert.name} ${alert.service} ${alert.since}`, alert] as const,
      );
      this.held = [...new Map(keyed).values()];
    } catch (error) {
      if (!ended.signal.aborted && !this.stop.signal.aborted)
        this.recorder.note(
          `Alertmanager was not always heard: ${messageOf(error)}`,
        );
    }
  }
}
