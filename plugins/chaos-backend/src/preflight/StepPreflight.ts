import {
  DrillScope,
  isJudged,
  objectiveOf,
  selectReplicas,
  signalChecks,
  stepViolations,
  toBasicFault,
} from '@faultline/core';
import {
  Check,
  Deployment,
  NETWORK_FAULT_TYPES,
  spanOf,
} from '@faultline/plugin-chaos-common';
import { FaultRequest, Peer, SignalSource } from '@faultline/plugin-chaos-node';
import { constraintsFor } from '../constraints/constraintsFor';
import {
  chooseRunner,
  ConfiguredEnvironment,
} from '../environments/ConfiguredEnvironment';
import { Checklist } from './Checklist';
import { DrillContext } from './DrillContext';
import { StepPlan } from './DrillPlan';
import { DrillSpec, specOfStep } from './DrillSpec';
import { locate } from './locate';
import { planSignals } from './planSignals';
import { newStepId } from './previewId';
import { domainCheck, targetChecks } from './targetChecks';

/** The checks of one step, in the order in which they are called. Each does what the earlier ones make possible. */
export class StepPreflight {
  readonly draft: Partial<StepPlan> = {};
  /** Those of its checks that the runner answered, its dry run included. */
  faultChecks: Check[] = [];
  private readonly step: DrillSpec['steps'][0];
  private readonly ownSpec: DrillSpec;
  private readonly configured?: ConfiguredEnvironment;

  constructor(
    private readonly drill: { id: string; spec: DrillSpec },
    private readonly index: number,
    private readonly context: DrillContext,
    readonly list: Checklist,
  ) {
    const { spec } = drill;
    this.step = spec.steps[index];
    this.ownSpec = index === 0 ? spec : specOfStep(spec, index);
    this.configured = context.environments.get(
      spec.experiment.blastRadius.environment,
    );
  }

  async checkTarget(mayWake = false): Promise<void> {
    const { configured, list } = this;
    const located = (this.draft.located =
      configured && (await locate(this.ownSpec, configured, list)));
    await this.checkConstraints(located?.target.deployment);
    await this.checkSafety();
    if (!configured || !located) return;
    const { replicas, domain } = this.step;
    list.checks.push(
      ...targetChecks(configured, located.target, replicas, mayWake),
      ...(domain
        ? [domainCheck(domain, located.target.deployment, replicas)]
        : []),
    );
    await list.include('environment', 'the environment', signal =>
      configured.environment.check(located.target.deployment, signal),
    );
  }

  /** `running` is the whole drill's reach, as far as it runs. */
  async makeScope(running: Required<Peer>[]): Promise<void> {
    if (!this.draft.located) return;
    this.draft.scope = await this.list.ask(
      'objectives',
      'the objectives',
      async () => this.scopeOf(running),
    );
  }

  /** A further step asks only for its own path, and has the services' signals from the `first`. */
  async planSignals(signals: SignalSource, first?: DrillScope): Promise<void> {
    const { scope, located } = this.draft;
    if (!scope || !located) return;
    const plan = await planSignals(
      signals,
      { scope, located, spec: this.ownSpec },
      this.context,
      this.list,
    );
    Object.assign(this.draft, plan);
    if (first) this.draft.scope = { ...plan.scope, watched: first.watched };
  }

  /** The fault's deadline counts from here. `latest`, in epoch milliseconds, is the whole drill's. */
  async planFault(latest = Infinity): Promise<void> {
    const before = this.list.checks.length;
    await this.prepareFault(latest);
    this.faultChecks = this.list.checks.slice(before);
  }

  /** What a drill needs of its signals depends on whether its runner counts what meets the fault. */
  checkSignals(): void {
    const { scope, fault, discovery } = this.draft;
    if (!scope || !discovery) return;
    const { type } = toBasicFault(scope.step.fault);
    const runnerCounts =
      fault?.runner.countsHits !== false &&
      (NETWORK_FAULT_TYPES.includes(type) || type === 'application');
    this.draft.scope = { ...scope, runnerCounts };
    this.list.checks.push(...signalChecks(this.draft.scope, false));
  }

  get replicas(): DrillScope['replicas'] {
    const { deployment } = this.draft.located!.target;
    const planned = selectReplicas(
      this.step.replicas,
      deployment,
      this.step.domain,
    );
    const spared = deployment.replicas
      .map(({ name }) => name)
      .filter(name => !planned.includes(name));
    return {
      allowed: planned.length,
      total: deployment.desiredReplicas,
      names: { planned, spared },
    };
  }

  private async checkConstraints(deployment?: Deployment): Promise<void> {
    const constraints = (this.draft.constraints = await this.list.ask(
      'within-constraints',
      "the team's own limits",
      () =>
        constraintsFor(this.ownSpec.reach[0].service, this.context, deployment),
    ));
    if (!constraints) return;
    const violations = stepViolations(
      this.drill.spec.experiment,
      this.step,
      constraints,
      deployment,
    );
    for (const { check, message } of violations)
      this.list.fail(
        check,
        message,
        "Change the experiment or the team's limits on the service's Chaos tab, or ask the platform team to change the constraints.",
      );
    if (violations.length === 0)
      this.list.checks.push({
        id: 'within-constraints',
        passed: true,
        message:
          'The blast radius is declared, outside production and within the constraints.',
      });
  }

  private async checkSafety(): Promise<void> {
    const { safety } = this.context;
    const { target } = this.step;
    const { blastRadius } = this.drill.spec.experiment;
    const status = await this.list.ask(
      'target-unlocked',
      'for locks and Stop all',
      async () => ({ halt: await safety.halt(), locks: await safety.locks() }),
    );
    if (!status) return;
    const lock = status.locks.find(
      ({ service, environment }) =>
        service === target.service && environment === blastRadius.environment,
    );
    this.list.add('not-halted', {
      fine: 'Stop all is not in force.',
      problem:
        !!status.halt &&
        `${status.halt.by} stopped all drills at ${status.halt.at}.`,
      remedy: 'Ask an administrator to lift Stop all on the Chaos page.',
    });
    this.list.add('target-unlocked', {
      fine: `No earlier fault is outstanding on ${target.service}.`,
      problem:
        lock &&
        `${target.service} is locked, because the fault of drill ${lock.drillId} may still be there.`,
      remedy: `${lock?.remedy} An administrator can release the lock on the Chaos page.`,
    });
  }

  private scopeOf(running: Required<Peer>[]): DrillScope {
    const { experiment, reach, steps, edges = [] } = this.drill.spec;
    const { crossingShare, callee, ...step } = this.step;
    const { drills: settings, constraints } = this.context.settings;
    const {
      windowSeconds = 1,
      lagSeconds = 0,
      synthetic,
    } = this.configured!.signals ?? {};
    const upstream = new Set([step.target.service]);
    for (const id of upstream)
      for (const { from, to } of edges) if (to === id) upstream.add(from);
    return {
      experiment,
      step,
      otherSteps: steps.toSpliced(this.index, 1),
      upstream: [...upstream],
      settings,
      crossingShare,
      callee,
      timing: { windowSeconds, lagSeconds, synthetic },
      replicas: this.replicas,
      watched: reach
        .filter(({ service }) =>
          running.some(peer => peer.service.id === service.id),
        )
        .map(({ service, role, entryPoint }) => ({
          service: service.id,
          role,
          entryPoint,
          judged: isJudged({ service: service.id, role }, steps),
          objective: objectiveOf(service, constraints),
        })),
    };
  }

  private async prepareFault(latest: number): Promise<void> {
    const { step, configured, drill } = this;
    if (!configured || !this.draft.located) return;
    const { target, dependency } = this.draft.located;
    const { experiment, steps } = drill.spec;
    const replicas = this.replicas.names!.planned;
    if (replicas.length === 0) return;
    const drillId = newStepId(drill.id, this.index);
    // Each step may overrun by as much as the whole drill may.
    const seconds =
      step.fault.durationSeconds +
      Math.max(0, experiment.blastRadius.maxDurationSeconds - spanOf(steps));
    const requestNow = (): FaultRequest => ({
      drillId,
      fault: toBasicFault(step.fault),
      target,
      dependency,
      replicas,
      deadline: new Date(
        Math.min(latest, this.context.clock.now() + seconds * 1000),
      ).toISOString(),
    });
    const choice = await this.list.ask('runner', 'the runners', signal =>
      chooseRunner(
        configured,
        requestNow(),
        step.runner ?? experiment.runner,
        signal,
      ),
    );
    if (!choice) return;
    if (!choice.runner) {
      this.list.fail(
        'runner',
        `No runner can do this fault here. ${choice.whyNot}`,
        'Choose another fault, or install a runner that can do this one.',
      );
      return;
    }
    const { runner } = choice;
    await this.list.include('runner', `the ${runner.name} runner`, signal =>
      runner.check(requestNow(), signal),
    );
    const request = requestNow();
    const plan = await this.list.ask(
      'runner',
      'how the fault is injected and removed',
      signal => runner.prepare(request, signal),
    );
    this.draft.fault = plan && { runner, request, plan };
  }
}
