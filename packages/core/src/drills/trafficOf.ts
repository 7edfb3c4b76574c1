import { DrillReport } from '@faultline/plugin-chaos-common';
import { requestsRequired } from '../experiments/requestsRequired';
import { DrillScope, isSynthetic, sharesItsTime } from './DrillScope';
import { effectOnCallee, effectOnLoad, shareHit } from './effects';
import { InjectionTimeline } from './InjectionTimeline';
import { formatShare } from '../text/format';
import { StageTraffic } from './measureStage';
import { missingCounter } from './signalChecks';
import { Traffic } from './Traffic';

interface Estimate {
  requests: number;
  /** Completes "by". */
  by: string;
}

/** Counters give the baseline's rate, since a fault or a circuit breaker hides calls from them. The most direct comes first. */
function estimates(
  trace: InjectionTimeline,
  baseline: StageTraffic,
  fault: StageTraffic,
  scope: DrillScope,
): Estimate[] {
  const { service, dependency } = scope.step.target;
  const callee = dependency ?? service;
  const seconds = (trace.end - (trace.activeFrom ?? trace.end)) / 1000;
  const offered =
    (fault.users?.requests ?? 0) /
      ((baseline.users?.requestRate ?? 0) * seconds) || 1;
  // A profile raises the rate. What was counted shows by how much, but holds retries too.
  const atRate = (
    before: Traffic | null | undefined,
    during: Traffic | null | undefined,
  ): number => {
    const usual = (before?.requestRate ?? 0) * seconds;
    if (usual === 0 && sharesItsTime(scope))
      return (during?.requests ?? 0) * shareHit(scope);
    return (
      Math.max(usual, Math.min(usual * offered, during?.requests ?? 0) || 0) *
      shareHit(scope)
    );
  };
  const isAllOurs =
    (!dependency || scope.callee?.hasOneCaller) && !isSynthetic(callee, scope);
  const atCallee = {
    requests: isAllOurs
      ? atRate(baseline.services[callee], fault.services[callee])
      : effectOnCallee(baseline, fault, scope)?.requests ?? 0,
    by: `the counts of ${callee}`,
  };
  const onPath = {
    requests: atRate(baseline.path, fault.path),
    by: "the callers' counts of their calls",
  };
  return [
    ...(dependency ? [onPath, atCallee] : [atCallee, onPath]),
    {
      requests:
        (fault.users?.requests ?? 0) * scope.crossingShare * shareHit(scope),
      by: 'the routes that are known to cross it',
    },
    { requests: trace.hits ?? 0, by: "the runner's count" },
  ];
}

/** Whether enough requests met the fault to tell the hypothesis from its opposite. */
export function trafficOf(
  trace: InjectionTimeline,
  baseline: StageTraffic,
  fault: StageTraffic,
  scope: DrillScope,
): NonNullable<DrillReport['traffic']> {
  const { minSuccessRate } = scope.experiment.hypothesis;
  const estimate = estimates(trace, baseline, fault, scope).find(
    each => each.requests > 0,
  );
  const seen = {
    requests: effectOnLoad(baseline, fault, scope)?.requests ?? 0,
    by: "what it did to the drill's own requests",
  };
  const best = seen.requests > (estimate?.requests ?? 0) ? seen : estimate;
  const requests = Math.floor(
    Math.min(best?.requests ?? 0, fault.users?.requests ?? 0) + 1e-6,
  );
  const required = requestsRequired(minSuccessRate);
  const missingSignal = best ? undefined : missingCounter(scope)?.problem;
  const needed = `${required} are needed to show a success rate of ${formatShare(
    minSuccessRate,
  )} with 95% confidence.`;
  return {
    requests,
    required,
    enough: requests >= required,
    message: missingSignal
      ? `${missingSignal} No request is known to have met the fault, and ${needed}`
      : `About ${requests} requests met the fault${
          best ? `, by ${best.by}` : ''
        }, and ${needed}`,
    ...(missingSignal && { missingSignal }),
  };
}
