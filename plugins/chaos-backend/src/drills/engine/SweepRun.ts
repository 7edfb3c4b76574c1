import { isoNow, sleep, within } from '@faultline/connectors';
import { checkOf, judgeSweep } from '@faultline/core';
import {
  Check,
  definedWorkloadSchema,
  DrillReport,
  GuardRule,
  SweepFault,
} from '@faultline/plugin-chaos-common';
import { ControlGroupError, Sweep } from '@faultline/workload';
import { messageOf } from '../../platform/messageOf';
import { DrillContext } from '../../preflight/DrillContext';
import {
  preflightSweep,
  SweepDraft,
  SweptCaller,
} from '../../preflight/preflightSweep';
import { Drill } from '../state/Drill';
import { cleanupOf } from '../state/toReport';
import { DrillRecorder } from './DrillRecorder';
import { Silence } from './Silence';
import { failureOf, StopSwitch } from './StopSwitch';
import { SweepSender } from './SweepSender';
import { watchReplicas } from './watchReplicas';

const OPEN_TIMEOUT_MS = 30_000;
const INJECT_TIMEOUT_MS = 120_000;
const POLL_MS = 200;
/** We stop this long before the proxies' own deadline, so that its expiry is never mistaken for a loss. */
const DEADLINE_MARGIN_MS = 1000;

/** The activities in which a sweep differs from other drills. Its proxies are removed as any fault is. */
export class SweepRun {
  readonly work: Partial<Record<Drill['activity'], () => Promise<void>>> = {
    checking: () => this.check(),
    'starting-load': () => this.openRoutes(),
    measuring: () => this.measure(),
    rechecking: () => this.recheck(),
    injecting: () => this.inject(),
    recovering: () => this.awaitRecovery(),
    judging: async () => this.judge(),
  };

  private draft!: SweepDraft;
  private readonly sender = new SweepSender();
  private baselineChecks: Check[] = [];
  private search?: Sweep;
  private ranOutOfTime = false;
  private recovery: DrillReport['recovery'] = null;

  constructor(
    private readonly recorder: DrillRecorder,
    private readonly stop: StopSwitch,
    private readonly context: DrillContext,
  ) {}

  async close(): Promise<void> {
    this.sender.close();
    if (this.recovery?.recovered) await this.silence.coverAftermath();
  }

  private get silence(): Silence {
    const { configured, running } = this.draft;
    const plan = { configured: configured!, located: { running } };
    return new Silence(plan, this.recorder, this.context.clock);
  }

  private async preflight(): Promise<Check[]> {
    const { id, spec } = this.recorder.drill;
    const { checks, draft } = await preflightSweep(
      id,
      spec,
      this.context,
      this.stop.signal,
    );
    this.draft = draft;
    return [...checks, ...this.baselineChecks];
  }

  private async check(): Promise<void> {
    const checks = await this.preflight();
    if (!this.stop.reason) this.recorder.apply({ type: 'checked', checks });
  }

  private async openRoutes(): Promise<void> {
    const { recorder, stop, draft } = this;
    const { load } = draft.configured!.environment;
    try {
      await within(
        this.context.clock,
        OPEN_TIMEOUT_MS,
        signal => this.sender.open(load, draft.requests, signal),
        stop.signal,
      );
      recorder.apply({ type: 'load-started' });
    } catch (error) {
      const failed = {
        id: 'load-started',
        passed: false,
        message: `The routes cannot be reached: ${messageOf(error)}`,
        remedy: 'Remove that cause, and run the sweep again.',
      };
      const checks = [...recorder.drill.preflight, failed];
      if (!stop.reason) recorder.apply({ type: 'checked', checks });
    }
  }

  private async measure(): Promise<void> {
    const { recorder, stop, context } = this;
    const start = isoNow(context.clock);
    const measured = await this.sender
      .measure(
        context.settings.drills.requestTimeoutSeconds * 1000,
        stop.signal,
      )
      .catch(error => {
        if (!stop.reason) throw error;
      });
    if (!measured) return;
    const { users, cause } = measured;
    this.baselineChecks = [
      checkOf('baseline-healthy', {
        fine: `${users.requests - users.failures!} of ${
          users.requests
        } requests succeeded with no fault.`,
        problem:
          users.successRate === 0 &&
          `Every request failed with no fault (${cause}).`,
        remedy: 'Repair the service, or correct the requests.',
      }),
    ];
    recorder.apply({
      type: 'measured',
      baseline: {
        start,
        end: isoNow(context.clock),
        users,
        path: null,
        services: {},
      },
      checks: this.baselineChecks,
    });
  }

  /** A rollout, a lock or Stop all may have come since, so the plan is made again. */
  private async recheck(): Promise<void> {
    const { recorder, context } = this;
    await this.silence.coverDrill(context.settings.drills.recovery.maxSeconds);
    const checks = await this.preflight();
    if (this.stop.reason) return;
    const injections = this.draft.callers.map(({ id, peer, runner, plan }) => ({
      id,
      step: 0,
      service: peer.service.id,
      runner: runner.name,
      replicas: peer.deployment.replicas.map(({ name }) => name),
      state: plan.state,
      manualRemoval: plan.manualRemoval,
    }));
    recorder.apply(
      checks.every(({ passed }) => passed)
        ? { type: 'intended', checks, injections }
        : { type: 'checked', checks },
    );
  }

  /** Starts the proxies only once any backend could learn that they may exist, and how to remove them. */
  private async inject(): Promise<void> {
    const { recorder, stop, context, draft } = this;
    const { clock } = context;
    await recorder.save().catch(error => stop.request(failureOf(error, clock)));
    if (stop.reason) {
      recorder.apply({ type: 'withdrawn', reason: stop.reason });
      return;
    }
    await Promise.all(
      draft.callers.map(caller =>
        this.startProxies(caller).catch(error => {
          if (stop.reason) return;
          const message = `The proxy of ${
            caller.peer.service.id
          } did not start: ${messageOf(error)}`;
          stop.request({ kind: 'error', message, at: isoNow(clock) });
        }),
      ),
    );
    if (!stop.reason) await this.sweep();
    recorder.apply({ type: 'fault-over' });
  }

  private startProxies({
    runner,
    plan: { state },
  }: SweptCaller): Promise<void> {
    const { clock } = this.context;
    return within(
      clock,
      Math.min(
        INJECT_TIMEOUT_MS,
        Date.parse(this.draft.deadline) - clock.now(),
      ),
      async signal => {
        await runner.inject(state, signal);
        for (;;) {
          const { status, evidence } = await runner.observe(state, signal);
          if (status === 'active') return;
          if (status === 'absent') throw new Error(evidence);
          await sleep(clock, POLL_MS, signal);
        }
      },
      this.stop.signal,
    );
  }

  private async sweep(): Promise<void> {
    const { recorder, stop, context, draft } = this;
    const { clock } = context;
    const fault = recorder.drill.spec.experiment.fault as SweepFault;
    const endsAt = Math.min(
      clock.now() + fault.durationSeconds * 1000,
      Date.parse(draft.deadline) - DEADLINE_MARGIN_MS,
    );
    const until = new Date(endsAt).toISOString();
    for (const { id } of draft.callers)
      recorder.apply({ type: 'fault-active', id, until });
    const over = new AbortController();
    const signal = AbortSignal.any([stop.signal, over.signal]);
    const guard = (rule: GuardRule, message?: string): void => {
      if (message && !signal.aborted)
        stop.request({ kind: 'guard', rule, message, at: isoNow(clock) });
    };
    const search = (this.search = this.newSearch(fault, signal));
    await Promise.all([
      search
        .run()
        .catch(error =>
          guard(
            error instanceof ControlGroupError
              ? 'error-budget'
              : 'signals-dark',
            messageOf(error),
          ),
        )
        .finally(() => over.abort()),
      watchReplicas(draft.configured!.environment, draft, clock, signal).then(
        change => guard('replicas', change),
      ),
      sleep(clock, endsAt - clock.now(), signal).then(() => over.abort()),
    ]);
    this.ranOutOfTime = clock.now() >= endsAt;
    recorder.apply({ type: 'searched', sweep: search.result() });
  }

  private newSearch(settings: SweepFault, signal: AbortSignal): Sweep {
    const { recorder, context, draft } = this;
    const { experiment, sweep, reach } = recorder.drill.spec;
    return new Sweep({
      routes: sweep!.routes,
      sender: this.sender.mix,
      taps: draft.callers.map(({ peer, runner, plan }) => ({
        from: peer.service.id,
        command: (command, bounded) =>
          runner.sweeps!.command(plan.state, command, bounded),
      })),
      edges: draft.edges,
      settings,
      maxRps: experiment.workload.rps,
      maxLatencyMs: experiment.hypothesis.maxP99Ms ?? Infinity,
      command: [
        ...['faultline', 'sweep', reach[0].service.entityRef!, '--wait'],
        ...['--portal', context.portalUrl ?? 'URL'],
        ...['--environment', experiment.blastRadius.environment],
      ],
      signal,
      onProgress: result => recorder.apply({ type: 'searched', sweep: result }),
    });
  }

  private async awaitRecovery(): Promise<void> {
    const { recorder, stop, context, search } = this;
    const start = context.clock.now();
    const ms = context.settings.drills.recovery.maxSeconds * 1000;
    stop.rearm();
    recorder.apply({
      type: 'recovering',
      until: new Date(start + ms).toISOString(),
    });
    const ailing = await search?.awaitRecovery(ms, stop.signal).catch(error => {
      if (!stop.signal.aborted) throw error;
    });
    if (ailing)
      this.recovery = {
        recovered: ailing.length === 0,
        seconds: ailing.length
          ? null
          : Math.round((context.clock.now() - start) / 1000),
        outstanding: ailing.map(route => `${route} is not as it was before.`),
      };
    recorder.apply({ type: 'recovery-ended' });
  }

  private judge(): void {
    const { recorder, recovery, draft } = this;
    const { drill } = recorder;
    const sweep = drill.sweep && {
      ...drill.sweep,
      recovered: recovery?.recovered,
    };
    const found = sweep ? judgeSweep(sweep) : 'inconclusive';
    const cause =
      [
        recovery?.recovered === false && 'the system did not recover',
        cleanupOf(drill) !== 'confirmed' && 'a proxy was not seen to end',
        !drill.stopReason &&
          !sweep?.finished &&
          (this.ranOutOfTime
            ? 'its time ran out'
            : 'a route fails with no fault'),
      ].find(Boolean) || undefined;
    let verdict: Drill['verdict'] =
      found === 'passed' && cause ? 'inconclusive' : found;
    if (recovery?.recovered === false) verdict = 'failed';
    if (drill.stopReason) verdict = 'aborted';
    const landed = !!sweep?.edges.some(({ faults }) => faults.length > 0);
    const message = landed
      ? 'Each result rests on a record, by a proxy, of the call that met the fault.'
      : 'No marked call met a fault.';
    if (sweep) recorder.apply({ type: 'searched', sweep });
    recorder.apply({
      type: 'judged',
      judgement: {
        verdict,
        cause,
        proof: {
          proven: landed,
          evidence: [{ source: 'runner', landed, message }],
        },
        figures: {
          ...drill.figures,
          hypothesisHeld:
            found === 'failed' ? false : verdict === 'passed' || null,
          recovery,
        },
        workloads: draft.running.map(peer =>
          definedWorkloadSchema.parse(peer.deployment),
        ),
        sweptRevisions: Object.fromEntries(
          draft.callers.map(({ peer }) => [
            peer.service.id,
            peer.deployment.revision,
          ]),
        ),
      },
    });
  }
}
