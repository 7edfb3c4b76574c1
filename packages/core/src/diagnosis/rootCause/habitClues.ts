import { LogCooccurrence } from '../events/Events';
import { countBelow, deviance } from '../../math/numbers';
import { RootCauseEvidence, strengthOf } from './RootCauseEvidence';

/** The variance of a share that remains in any number of requests, because their mix drifts. */
const DRIFT = 0.1 ** 2;

/** Steps that used to go together and no longer do: a wrong answer or an exception, which is neither slow nor counted. */
export function habitClues(
  habits: LogCooccurrence[],
  kind: 'logs' | 'traces',
  changeAt: number,
): RootCauseEvidence[] {
  return habits.map(
    ({ service, anchor, step, isError, occasions, included }) => {
      const before = countBelow(occasions, changeAt);
      const after = occasions.length - before;
      const hadIt = countBelow(included, changeAt);
      const hasIt = included.length - hadIt;
      const share = included.length / occasions.length;
      const [was, is] = [hadIt / before, hasIt / after];
      const change = Math.max(0, isError ? is - was : was - is);
      const g =
        deviance(hadIt, before * share) +
        deviance(before - hadIt, before * (1 - share)) +
        deviance(hasIt, after * share) +
        deviance(after - hasIt, after * (1 - share));
      const surprise = 1 / (1 / g + DRIFT / change ** 2);
      return {
        service,
        kind,
        family: 'habit',
        // A step that is wholly gone, or wholly new, is no drift.
        strength: strengthOf(surprise) * (change / Math.max(was, is)) ** 2 || 0,
        message: `"${anchor}" came with "${step}" ${hadIt} times in ${before}, then ${hasIt} in ${after}.`,
      };
    },
  );
}
