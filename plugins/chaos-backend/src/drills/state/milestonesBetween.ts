import { summaryOf } from '@faultline/core';
import { DrillSummary, Stage } from '@faultline/plugin-chaos-common';
import { Drill } from './Drill';
import { toReport } from './toReport';

/** An entry of the event log: a drill has reached a stage, or waits for its diagnosis. */
export interface Milestone {
  type: Stage | 'diagnosing';
  summary: DrillSummary;
}

const typeOf = ({ activity, stage }: Drill): Milestone['type'] =>
  activity === 'diagnosing' ? activity : stage;

export function milestonesBetween(before: Drill, after: Drill): Milestone[] {
  const type = typeOf(after);
  return type === typeOf(before)
    ? []
    : [{ type, summary: summaryOf(toReport(after)) }];
}
