import {
  isAsleep,
  mergeChecks,
  sendsLoad,
  stepsProblem,
} from '@faultline/core';
import { Check, spanOf } from '@faultline/plugin-chaos-common';
import { ratesOf } from '@faultline/workload';
import pLimit from 'p-limit';
import { Checklist } from './Checklist';
import { DrillContext } from './DrillContext';
import { DrillPlan, StepPlan } from './DrillPlan';
import { DrillSpec } from './DrillSpec';
import { checkLoad, planLoad } from './planLoad';
import { StepPreflight } from './StepPreflight';

const STEPS_AT_ONCE = 5;

export interface PreflightResult {
  checks: Check[];
  /** Those of them that the runners answered, their dry runs included. */
  faultChecks: Check[];
  /** As much of the plan as could be made, for a preview. */
  draft: Partial<Omit<DrillPlan, 'furtherSteps'>> & {
    furtherSteps: Partial<StepPlan>[];
  };
  /** Set only if every check passed, and no target has first to be woken. */
  plan?: DrillPlan;
}

class Preflight {
  readonly shared: Partial<Omit<DrillPlan, keyof StepPlan>> = {};
  /** The checks of what all steps share. */
  readonly list: Checklist;
  readonly steps: StepPreflight[];
  isAsleep = false;

  constructor(
    private readonly drillId: string,
    private readonly spec: DrillSpec,
    private readonly context: DrillContext,
    signal?: AbortSignal,
  ) {
    const newList = (): Checklist => new Checklist(context.clock, signal);
    this.list = newList();
    this.steps = spec.steps.map(
      (_, index) =>
        new StepPreflight(
          { id: drillId, spec },
          index,
          context,
          spec.steps.length === 1 ? this.list : newList(),
        ),
    );
  }

  async run(mayWake: boolean): Promise<void> {
    const { list, spec, steps } = this;
    const name = spec.experiment.blastRadius.environment;
    this.shared.configured = this.context.environments.get(name);
    if (!this.shared.configured)
      list.fail(
        'outside-environment',
        `There is no environment called ${name}.`,
        "Add it to the backend's configuration, under chaos.environments.",
      );
    await forEach(steps, step => step.checkTarget(mayWake));
    this.isAsleep =
      mayWake &&
      steps.some(
        ({ draft }) =>
          draft.located && isAsleep(draft.located.target.deployment),
      );
    const { located } = steps[0].draft;
    if (located) {
      await forEach(steps, step => step.makeScope(located.running));
      await Promise.all([this.isAsleep || this.planSignals(), this.planLoad()]);
    }
    if (this.isAsleep) return;
    // Last, because the faults' deadlines count from here.
    await forEach(steps, step => step.planFault());
    steps.forEach(step => step.checkSignals());
    this.checkOverlaps();
  }

  private checkOverlaps(): void {
    const problem = stepsProblem(
      this.steps.map(({ draft: { located, fault } }, index) => {
        const { kind, namespace, name } = located?.target.deployment ?? {};
        return {
          ...this.spec.steps[index],
          workload: name && `${kind}/${namespace}/${name}`,
          soleRunner: fault?.runner.keepsOneNetworkFault
            ? fault.runner.name
            : undefined,
        };
      }),
    );
    if (problem)
      this.list.fail('steps-apart', problem, 'Change when the steps start.');
  }

  private async planSignals(): Promise<void> {
    const { signals, environment } = this.shared.configured!;
    const [first, ...further] = this.steps;
    if (!signals) {
      this.list.fail(
        'signals-fresh',
        `${environment.name} has no signals.`,
        `Configure chaos.environments.${environment.name}.signals: Prometheus, the services' /metrics, or HTTP probes.`,
      );
      return;
    }
    if (!first.draft.scope) return;
    this.shared.signals = signals;
    await first.planSignals(signals);
    await forEach(further, step =>
      step.planSignals(signals, first.draft.scope),
    );
  }

  private async planLoad(): Promise<void> {
    const { environment } = this.shared.configured!;
    const { scope, located, constraints } = this.steps[0].draft;
    if (!scope || !sendsLoad(scope.experiment) || !constraints) return;
    // The profile plays across all steps, and keeps to the lowest of their teams' ceilings.
    const durationSeconds = spanOf(this.spec.steps);
    const ceiling = Math.min(
      ...this.steps.map(
        ({ draft }) => (draft.constraints ?? constraints).workloads.maxRps,
      ),
    );
    await this.list.include('load', 'the load', async signal => {
      const rates = (this.shared.rates = await ratesOf(
        {
          ...scope.experiment,
          fault: { ...scope.step.fault, durationSeconds },
        },
        ceiling,
      ));
      this.shared.load = {
        ...planLoad(this.drillId, scope, located!.running, this.context),
        profile: rates?.sampler === 'flat' ? undefined : rates?.rps,
      };
      return checkLoad(environment.load, this.shared.load, signal);
    });
  }
}

async function forEach(
  steps: StepPreflight[],
  work: (step: StepPreflight) => Promise<void>,
): Promise<void> {
  const limit = pLimit(STEPS_AT_ONCE);
  await Promise.all(steps.map(step => limit(() => work(step))));
}

/**
 * Runs every check that can be run, so that all blockers are reported at once. It changes nothing.
 * With `mayWake`, a target that the drill's load can wake is no blocker, and what needs its replicas is left out.
 */
export async function preflight(
  drillId: string,
  spec: DrillSpec,
  context: DrillContext,
  signal?: AbortSignal,
  mayWake = false,
): Promise<PreflightResult> {
  const run = new Preflight(drillId, spec, context, signal);
  await run.run(mayWake && sendsLoad(spec.experiment));
  const { shared, list, steps } = run;
  const checks = [
    ...(steps.length === 1
      ? []
      : mergeChecks(steps.map(step => step.list.checks))),
    ...list.checks,
  ];
  const ofRunners = steps.flatMap(step => step.faultChecks);
  const [first, ...furtherSteps] = steps.map(step => step.draft);
  const draft = { ...shared, ...first, furtherSteps };
  return {
    checks,
    faultChecks: checks.filter(({ message }) =>
      ofRunners.some(check => message.endsWith(check.message)),
    ),
    draft,
    plan:
      !run.isAsleep && checks.every(check => check.passed)
        ? (draft as DrillPlan)
        : undefined,
  };
}
