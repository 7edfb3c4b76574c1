import { mapSteps, Steps } from '../../steps';
import { Habit } from '../events/Events';
import { countBelow } from '../statistics';
import { Clue, strengthOf } from './Clue';

/** The variance of a share that remains in any number of requests, because their mix drifts. */
const DRIFT = 0.1 ** 2;

/** Steps that used to go together and no longer do: a wrong answer or an exception, which is neither slow nor counted. */
export function habitClues(
  habits: Habit[],
  kind: 'logs' | 'traces',
  changeAt: number,
): Steps<Clue[]> {
  return mapSteps(habits, ({ service, anchor, step, occasions, included }) => {
    const before = countBelow(occasions, changeAt);
    const after = occasions.length - before;
    const hadIt = countBelow(included, changeAt);
    const hasIt = included.length - hadIt;
    const share = included.length / occasions.length;
    const change = hadIt / before - hasIt / after;
    const chiSquare =
      change ** 2 / (share * (1 - share) * (1 / before + 1 / after) + DRIFT);
    return {
      service,
      kind,
      family: 'habit',
      strength: strengthOf(chiSquare) * Math.abs(change) || 0,
      message: `"${anchor}" came with "${step}" ${hadIt} times in ${before}, then ${hasIt} in ${after}.`,
    };
  });
}
