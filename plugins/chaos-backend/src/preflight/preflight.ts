import {
  Constraints,
  DrillScope,
  isJudged,
  objectiveOf,
  selectReplicas,
  sendsLoad,
  signalChecks,
  toBasicFault,
  violationsOf,
} from '@faultline/core';
import {
  Check,
  Deployment,
  LoadPlan,
  NETWORK_FAULT_TYPES,
  RateSeries,
} from '@faultline/plugin-chaos-common';
import {
  FaultPlan,
  FaultRequest,
  Runner,
  SignalSource,
} from '@faultline/plugin-chaos-node';
import { ratesOf } from '@faultline/workload';
import { constraintsFor } from '../constraints/constraintsFor';
import {
  chooseRunner,
  ConfiguredEnvironment,
} from '../environments/ConfiguredEnvironment';
import { Checklist } from './Checklist';
import { DrillContext } from './DrillContext';
import { DrillSpec } from './DrillSpec';
import { locate, Located } from './locate';
import { planLoad } from './planLoad';
import { planSignals, SignalPlan } from './planSignals';
import { targetChecks } from './targetChecks';

export interface PreparedFault {
  runner: Runner;
  request: FaultRequest;
  plan: FaultPlan;
}

/** All that a drill needs, resolved against the environment as it is now. */
export interface DrillPlan extends SignalPlan {
  configured: ConfiguredEnvironment;
  located: Located;
  /** As the target's team has narrowed them. */
  constraints: Constraints;
  signals: SignalSource;
  fault: PreparedFault;
  load?: LoadPlan;
  rates?: RateSeries;
}

export interface PreflightResult {
  checks: Check[];
  /** Those of them that the runner answered, its dry run included. */
  faultChecks: Check[];
  /** As much of the plan as could be made, for a preview. */
  draft: Partial<DrillPlan>;
  /** Set only if every check passed. */
  plan?: DrillPlan;
}

class Preflight {
  readonly draft: Partial<DrillPlan> = {};
  faultChecks: Check[] = [];

  constructor(
    private readonly drillId: string,
    private readonly spec: DrillSpec,
    private readonly context: DrillContext,
    private readonly list: Checklist,
  ) {}

  private get step(): DrillSpec['steps'][0] {
    return this.spec.steps[0];
  }

  async run(): Promise<void> {
    const { list, spec } = this;
    const name = spec.experiment.blastRadius.environment;
    const configured = (this.draft.configured =
      this.context.environments.get(name));
    if (!configured)
      list.fail(
        'outside-environment',
        `There is no environment called ${name}.`,
        "Add it to the backend's configuration, under chaos.environments.",
      );
    const located = (this.draft.located =
      configured && (await locate(spec, configured, list)));
    await this.checkConstraints(located?.target.deployment);
    await this.checkSafety();
    if (!configured || !located) return;
    list.checks.push(
      ...targetChecks(configured, located.target, this.step.replicas),
    );
    const scope = (this.draft.scope = await list.ask(
      'objectives',
      'the objectives',
      async () => this.scopeOf(configured, located),
    ));
    await Promise.all([
      list.include('environment', 'the environment', signal =>
        configured.environment.check(located.target.deployment, signal),
      ),
      scope && this.planSignals(configured, located, scope),
      scope && this.planLoad(configured, located, scope),
    ]);
    // Last, because the fault's deadline counts from here.
    const before = list.checks.length;
    await this.planFault(configured, located);
    this.faultChecks = list.checks.slice(before);
    this.checkSignals();
  }

  private async checkConstraints(deployment?: Deployment): Promise<void> {
    const constraints = (this.draft.constraints = await this.list.ask(
      'within-constraints',
      "the team's own limits",
      () =>
        constraintsFor(this.spec.reach[0].service, this.context, deployment),
    ));
    if (!constraints) return;
    const violations = violationsOf(
      this.spec.experiment,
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
    const { blastRadius } = this.spec.experiment;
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

  private scopeOf(
    configured: ConfiguredEnvironment,
    { target, running }: Located,
  ): DrillScope {
    const { experiment, reach } = this.spec;
    const { crossingShare, callee, ...step } = this.step;
    const { drills: settings, constraints } = this.context.settings;
    const {
      windowSeconds = 1,
      lagSeconds = 0,
      synthetic,
    } = configured.signals ?? {};
    return {
      experiment,
      step,
      settings,
      crossingShare,
      callee,
      timing: { windowSeconds, lagSeconds, synthetic },
      replicas: {
        allowed: selectReplicas(step.replicas, target.deployment).length,
        total: target.deployment.desiredReplicas,
      },
      watched: reach
        .filter(({ service }) =>
          running.some(peer => peer.service.id === service.id),
        )
        .map(({ service, role, entryPoint }) => ({
          service: service.id,
          role,
          entryPoint,
          judged: isJudged({ role }, step),
          objective: objectiveOf(service, constraints),
        })),
    };
  }

  private async planSignals(
    { signals, environment }: ConfiguredEnvironment,
    located: Located,
    scope: DrillScope,
  ): Promise<void> {
    const { spec, context, list } = this;
    if (signals)
      Object.assign(
        this.draft,
        { signals },
        await planSignals(signals, { scope, located, spec }, context, list),
      );
    else
      list.fail(
        'signals-fresh',
        `${environment.name} has no signals.`,
        `Configure chaos.environments.${environment.name}.signals: Prometheus, the services' /metrics, or HTTP probes.`,
      );
  }

  /** What a drill needs of its signals depends on whether its runner counts what meets the fault. */
  private checkSignals(): void {
    const { scope, fault, discovery } = this.draft;
    if (!scope || !discovery) return;
    const { type } = toBasicFault(scope.step.fault);
    const runnerCounts =
      fault?.runner.countsHits !== false &&
      (NETWORK_FAULT_TYPES.includes(type) || type === 'application');
    this.draft.scope = { ...scope, runnerCounts };
    this.list.checks.push(...signalChecks(this.draft.scope, false));
  }

  private async planLoad(
    { environment }: ConfiguredEnvironment,
    { running }: Located,
    scope: DrillScope,
  ): Promise<void> {
    const { constraints } = this.draft;
    if (!sendsLoad(scope.experiment) || !constraints) return;
    await this.list.include('load', 'the load', async signal => {
      const rates = (this.draft.rates = await ratesOf(
        { ...scope.experiment, ...scope.step },
        constraints.workloads.maxRps,
      ));
      this.draft.load = {
        ...planLoad(this.drillId, scope, running, this.context),
        profile: rates?.sampler === 'flat' ? undefined : rates?.rps,
      };
      return environment.load.check(this.draft.load, signal);
    });
  }

  private async planFault(
    configured: ConfiguredEnvironment,
    { target, dependency }: Located,
  ): Promise<void> {
    const {
      step,
      spec: { experiment },
    } = this;
    const replicas = selectReplicas(step.replicas, target.deployment);
    if (replicas.length === 0) return;
    const requestNow = (): FaultRequest => ({
      drillId: this.drillId,
      fault: toBasicFault(step.fault),
      target,
      dependency,
      replicas,
      deadline: new Date(
        this.context.clock.now() +
          experiment.blastRadius.maxDurationSeconds * 1000,
      ).toISOString(),
    });
    const choice = await this.list.ask('runner', 'the runners', signal =>
      chooseRunner(configured, requestNow(), experiment.runner, signal),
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

/** Runs every check that can be run, so that all blockers are reported at once. It changes nothing. */
export async function preflight(
  drillId: string,
  spec: DrillSpec,
  context: DrillContext,
  signal?: AbortSignal,
): Promise<PreflightResult> {
  const list = new Checklist(context.clock, signal);
  const run = new Preflight(drillId, spec, context, list);
  await run.run();
  const { draft, faultChecks } = run;
  return {
    checks: list.checks,
    faultChecks,
    draft,
    plan: list.checks.every(check => check.passed)
      ? (draft as DrillPlan)
      : undefined,
  };
}
