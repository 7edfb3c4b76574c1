import { Bound } from '@faultline/plugin-chaos-common';
import { firstOfEach } from '../math/firstOfEach';
import { DrillScope, sendsLoad, wholeReadingSeconds } from './DrillScope';
import { InjectionTimeline } from './InjectionTimeline';
import { Assessment } from './judgeDrill';

/** A time for which some steps, counted from 1, were all live. */
export interface Stretch extends Pick<Assessment, 'doubt'> {
  steps: number[];
  seen?: Assessment;
}

const keyOf = ({ subject, label, route }: Bound): string =>
  JSON.stringify([subject, label, route]);

const isOfOwnLoad = ({ subject }: Bound, { experiment }: DrillScope): boolean =>
  subject === 'users' && sendsLoad(experiment);

function brokenIn({ steps, seen }: Stretch): Bound[] {
  return (seen?.bounds ?? [])
    .filter(bound => bound.kind === 'hypothesis' && !bound.held)
    .map(bound => ({ ...bound, steps }));
}

/**
 * Of each bound that broke, the stretch that is most to blame. A source's counts reach into the time
 * around a stretch, so one in which our own load, which is timed exactly, suffered comes first.
 */
export function worstBroken(stretches: Stretch[], scope: DrillScope): Bound[] {
  const isExact = (bound: Bound): boolean => isOfOwnLoad(bound, scope);
  const ranked = stretches
    .map(brokenIn)
    .flatMap(own =>
      own.map(bound => ({
        bound,
        sureness: Number(isExact(bound)) + Number(own.some(isExact)),
        excess: Math.abs(bound.observed - bound.limit) / (bound.limit || 1),
      })),
    )
    .sort((a, b) => b.sureness - a.sureness || b.excess - a.excess);
  return firstOfEach(
    ranked.map(({ bound }) => bound),
    keyOf,
  );
}

/** Whether all that broke in a step may be the work of a neighbour in time, which a source cannot tell from it. */
export function mayBeNeighbours(
  index: number,
  alone: Stretch[],
  outcomes: { scope: DrillScope; trace?: InjectionTimeline }[],
): boolean {
  const { scope, trace } = outcomes[index];
  const blurMs = (wholeReadingSeconds(scope.timing) + 1) * 1000;
  const near = alone.filter((_, other) => {
    const theirs = outcomes[other].trace;
    return (
      theirs &&
      theirs.start < trace!.end + blurMs &&
      trace!.start < theirs.end + blurMs
    );
  });
  const worst = worstBroken(near, scope);
  const own = brokenIn(alone[index]);
  return (
    own.length > 0 &&
    own.every(
      bound =>
        !isOfOwnLoad(bound, scope) &&
        worst.find(each => keyOf(each) === keyOf(bound))!.steps![0] !==
          index + 1,
    )
  );
}
