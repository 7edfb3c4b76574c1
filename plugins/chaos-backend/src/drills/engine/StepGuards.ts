import {
  Breach,
  DrillStep,
  Guards,
  longestRecoverySeconds,
  sampleOfStep,
} from '@faultline/core';
import { GuardRule, Sample } from '@faultline/plugin-chaos-common';
import { ReadyDrill } from './Preparation';
import { StepRun } from './StepRun';

/** Each step has its guards from its injection until the last fault is over. A breach of any ends them all. */
export class StepGuards {
  private readonly guards: Guards[] = [];
  /** When each step's fault was last known to be there, in epoch milliseconds. */
  private readonly lastLive: number[] = [];

  constructor(
    private readonly runs: StepRun[],
    private readonly ready: Pick<ReadyDrill, 'sampler' | 'baselines'>,
  ) {}

  check(sample: Sample): Breach | undefined {
    const { sampler, baselines } = this.ready;
    const inPlay = this.stepsInPlay(Date.parse(sample.at));
    for (const run of this.runs) {
      const { index, injection } = run;
      if (!injection) continue;
      this.guards[index] ??= new Guards(
        sampler.steps[index].scope,
        baselines[index],
        injection.latestEnd,
      );
      const breach = this.guards[index].check(
        sampleOfStep(sample, index),
        this.spentRules(run),
        inPlay,
      );
      if (breach) return breach;
    }
    return undefined;
  }

  private stepsInPlay(now: number): DrillStep[] {
    return this.runs.flatMap(({ index, injection, live }) => {
      if (!injection) return [];
      if (live) this.lastLive[index] = now;
      const { scope } = this.ready.sampler.steps[index];
      const sinceMs = now - (this.lastLive[index] ??= now);
      return sinceMs <= longestRecoverySeconds(scope) * 1000 ? scope.step : [];
    });
  }

  private spentRules({ index, step, live }: StepRun): GuardRule[] {
    // Reaching the planned end is no abort, even where that is also the maximum.
    const isOverdue = live && live.plannedEnd > live.latestEnd;
    const isSucceeded =
      !live &&
      this.runs
        .slice(index + 1)
        .some(
          later =>
            later.injection &&
            later.step.target.service === step.target.service,
        );
    return [
      ...(isOverdue ? [] : ['max-duration' as const]),
      ...(isSucceeded ? ['replicas' as const] : []),
    ];
  }
}
