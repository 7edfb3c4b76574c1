import { DrillReport, EdgeTest } from '@faultline/plugin-chaos-common';
import { DrillScope } from '../drills/DrillScope';
import { brokenBacklogBounds, drainBoundOf } from '../drills/judgeBacklog';
import { describeBound, formatObserved } from '../text/format';

/** A consumer can lose its broker if it catches up in time afterwards. */
export function testConsumerEdge(
  report: Pick<DrillReport, 'bounds' | 'traffic' | 'verdict'>,
  { step: { target, consumer } }: DrillScope,
): EdgeTest | undefined {
  const [broken] = brokenBacklogBounds(report);
  if (!consumer || (!broken && report.verdict !== 'passed')) return undefined;
  const { requests } = report.traffic!;
  return {
    dependent: target.service,
    dependency: consumer.broker,
    held: !broken,
    requests,
    failedShare: 0,
    p99Ms: null,
    message: broken
      ? `The ${describeBound(broken)}.`
      : `About ${requests} messages met the fault, and the backlog was gone ${formatObserved(
          drainBoundOf(report)!,
        )} after it.`,
  };
}
