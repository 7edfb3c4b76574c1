import {
  DrillScope,
  isJudged,
  longestRecoverySeconds,
  wholeReadingSeconds,
} from './DrillScope';
import { InjectionTimeline } from './InjectionTimeline';
import { Interval } from './Traffic';

interface TracedStep {
  scope: DrillScope;
  trace?: InjectionTimeline;
}

/** A step's callers are judged in its time, even those that another step faults long before or after. */
export function scopeDuring(
  { start, end }: Interval,
  scope: DrillScope,
  steps: TracedStep[],
): DrillScope {
  const blurMs = (wholeReadingSeconds(scope.timing) + 1) * 1000;
  const recoveryMs = longestRecoverySeconds(scope) * 1000;
  const near = steps
    .filter(
      ({ trace }) =>
        trace && trace.start < end + blurMs && start < trace.end + recoveryMs,
    )
    .map(each => each.scope.step);
  return {
    ...scope,
    watched: scope.watched.map(member =>
      member.role === 'target' && scope.upstream?.includes(member.service)
        ? { ...member, judged: isJudged(member, near) }
        : member,
    ),
  };
}

/** When a step that outlasts this one first added to the same backlog, if one did. */
export function backlogTakenOverAt(
  { scope, trace }: Required<TracedStep>,
  steps: TracedStep[],
): number | undefined {
  const starts = steps.flatMap(other =>
    other.trace &&
    other.trace.end > trace.end &&
    other.scope.step.consumer &&
    other.scope.step.consumer.broker === scope.step.consumer?.broker
      ? Math.max(other.trace.start, trace.end)
      : [],
  );
  return starts.length > 0 ? Math.min(...starts) : undefined;
}
