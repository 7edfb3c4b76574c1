import { FaultType } from '@faultline/plugin-chaos-common';
import { Score } from '../Model';
import { DrillTarget } from './drillTargets';

type Suggestion = Pick<
  Score,
  'suggestedFault' | 'suggestedDependency' | 'confidence'
>;

function untriedFault(target: DrillTarget): FaultType | undefined {
  return target.faults.find(
    fault => !target.recentDrills.some(drill => drill.faultType === fault),
  );
}

function suggestion(
  target: DrillTarget,
  suggestedFault: FaultType,
  confidence: Suggestion['confidence'],
): Suggestion {
  return { suggestedFault, suggestedDependency: target.dependency, confidence };
}

/**
 * The most promising target that has not been drilled lately; else a new fault on one that has held;
 * else a rerun of a failure; else the target whose pass counts for least.
 */
export function suggestDrill(all: DrillTarget[]): Suggestion {
  const targets = all.filter(target => target.faults.length > 0);
  if (targets.length === 0) return { confidence: 'low' };

  const untested = targets.find(target => target.recentDrills.length === 0);
  if (untested)
    return suggestion(untested, untested.faults[0], untested.confidence);

  const held = targets.find(
    target => target.failures.length === 0 && untriedFault(target),
  );
  if (held) return suggestion(held, untriedFault(held)!, 'low');

  const failed = targets.find(target => target.failures.length > 0);
  if (failed)
    return suggestion(
      failed,
      failed.failures[0].faultType as FaultType,
      'high',
    );

  const [weakest] = [...targets].sort((a, b) => a.assurance - b.assurance);
  return suggestion(weakest, weakest.faults[0], 'low');
}
