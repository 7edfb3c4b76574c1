import { mapSteps, Steps } from '../../steps';
import { Observations } from '../Observations';
import { countBelow } from '../statistics';
import { Clue, strengthOf } from './Clue';

/** Errors that became more frequent, by the likelihood ratio of two Poisson rates. */
export function errorLogClues(
  { logs, logged }: Observations,
  changeAt: number,
): Steps<Clue[]> {
  const shareAfter = (logged.end - changeAt) / (logged.end - logged.start);
  const term = (seen: number, expected: number): number =>
    seen && 2 * seen * Math.log(seen / expected);
  return mapSteps(logs.errors, ({ service, template, times }) => {
    const before = countBelow(times, changeAt);
    const after = times.length - before;
    const expected = shareAfter * times.length;
    const surprise =
      after > expected && shareAfter > 0
        ? term(after, expected) + term(before, times.length - expected)
        : 0;
    return {
      service,
      kind: 'logs',
      family: 'error-logs',
      strength: strengthOf(surprise),
      message: `It logged "${template}" ${after} times, against ${before} before.`,
    };
  });
}
