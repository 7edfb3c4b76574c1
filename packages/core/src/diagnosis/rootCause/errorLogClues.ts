import { Observations } from '../Observations';
import { countBelow, deviance } from '../../math/numbers';
import { RootCauseEvidence, strengthOf } from './RootCauseEvidence';

/** Logs that hold only errors begin with the failure, and some of the calm before it was surely covered. */
const MAX_SHARE_AFTER = 0.9;

/** Errors that became more frequent, by the likelihood ratio of two Poisson rates. */
export function errorLogClues(
  { logs, logged }: Observations,
  changeAt: number,
): RootCauseEvidence[] {
  const shareAfter = Math.min(
    MAX_SHARE_AFTER,
    (logged.end - changeAt) / (logged.end - logged.start),
  );

  return logs.errors.map(({ service, template, times }) => {
    const before = countBelow(times, changeAt);
    const after = times.length - before;
    const expected = shareAfter * times.length;
    const surprise =
      after > expected && shareAfter > 0
        ? deviance(after, expected) + deviance(before, times.length - expected)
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
