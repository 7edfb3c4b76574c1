import { SeriesPlan, SeriesStep } from '@faultline/plugin-chaos-common';
import { runCampaign } from './runCampaign';
import { findBreakingPoint } from './breakingPoint';
import { runForGate } from './runForGate';
import { Move } from './SeriesRule';
import { testDependencies } from './testDependencies';

/** Asks the rule of the plan's kind. */
export function nextMove(plan: SeriesPlan, steps: SeriesStep[]): Move {
  if (plan.kind === 'campaign') return runCampaign(plan, steps);
  if (plan.kind === 'gate') return runForGate(plan, steps);
  return plan.kind === 'dependencies'
    ? testDependencies(plan, steps)
    : findBreakingPoint(plan, steps);
}
