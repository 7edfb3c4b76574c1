import { Check, StageMeasurements } from '@faultline/plugin-chaos-common';
import { LEAST_FAILURES } from '../signals/chance';
import {
  DrillScope,
  isWatchable,
  sendsLoad,
  sharesItsTime,
} from './DrillScope';
import { describeBound, formatShare } from '../text/format';
import { hypothesisBounds, unmeasuredParts } from './hypothesisBounds';

/** A check that passes unless there is a problem. */
export function checkOf(
  id: string,
  parts: { fine: string; problem: string | false | undefined; remedy: string },
): Check {
  return parts.problem
    ? { id, passed: false, message: parts.problem, remedy: parts.remedy }
    : { id, passed: true, message: parts.fine };
}

/** Whether the steady state is healthy and busy enough for a fault to prove anything. */
export function baselineChecks(
  baseline: StageMeasurements,
  scope: DrillScope,
  commonFailure?: string,
): Check[] {
  const { minRequests, minSuccessRate } = scope.settings.baseline;
  const { target } = scope.step;
  const subjects = [
    { name: 'users', seen: baseline.users },
    ...scope.watched
      .filter(member => member.judged && isWatchable(member))
      .map(({ service }) => ({
        name: service,
        seen: baseline.services[service],
      })),
  ];
  const bounds = hypothesisBounds(baseline, baseline, scope);
  const requests = baseline.users?.requests ?? 0;
  const dark = subjects.filter(({ seen }) => !seen).map(({ name }) => name);
  const unmeasured =
    dark.length === 0 && requests > 0 ? unmeasuredParts(bounds, scope) : dark;
  const unhealthy = subjects.find(
    ({ seen }) =>
      (seen?.successRate ?? 1) < minSuccessRate &&
      (seen?.failures ?? 0) >= LEAST_FAILURES,
  );
  const broken = bounds.find(bound => !bound.held);
  const reachesTarget =
    !target.dependency &&
    (baseline.services[target.service]?.requestRate ?? 0) > 0;
  const { dependency = '' } = target;
  // The callee's counters may not be of the protocol that the edge uses, so they decide only where nothing else could.
  const missesCallee =
    !scope.step.consumer &&
    !baseline.path &&
    baseline.services[dependency]?.requests === 0 &&
    scope.crossingShare === 0 &&
    scope.runnerCounts === false;
  // A fallback's path is used only once another fault is live.
  const bypassed =
    !sharesItsTime(scope) &&
    ((baseline.path?.requestRate === 0 && !reachesTarget) || missesCallee);

  return [
    checkOf('baseline-signals', {
      fine: 'The baseline was measured for users and at every caller that can be read.',
      problem:
        unmeasured.length > 0 &&
        `The baseline has no usable signals for: ${unmeasured.join(', ')}.`,
      remedy:
        dark.length === 0 && unmeasured.some(part => part.endsWith('latency'))
          ? "Give the entry points' histogram a bucket that ends at the latency bound, or let the drill send load, which it times itself."
          : "Check the environment's signals: they were empty, stale or not numbers.",
    }),
    checkOf('baseline-traffic', {
      fine: `${requests} requests were made during the baseline.`,
      problem:
        (requests < minRequests &&
          `Only ${requests} requests were made during the baseline, and ${minRequests} are needed.`) ||
        (bypassed &&
          `No request of the baseline reached ${
            target.dependency
              ? `${target.dependency} from ${target.service}`
              : target.service
          }.`),
      remedy: sendsLoad(scope.experiment)
        ? 'Raise the rate of the workload, and use requests that cross the target.'
        : 'Send traffic through the target, or let Faultline do it: connect traces, or give the service an OpenAPI definition in the catalog.',
    }),
    checkOf('baseline-healthy', {
      fine: 'The hypothesis holds without a fault.',
      problem:
        (unhealthy &&
          `Without any fault, the success rate for ${
            unhealthy.name
          } is ${formatShare(
            unhealthy.seen!.successRate!,
          )}, under the ${formatShare(minSuccessRate)} that a drill needs${
            commonFailure ? ` (most often: ${commonFailure})` : ''
          }.`) ||
        (broken && `Without any fault, ${describeBound(broken)}.`),
      remedy:
        'Repair the service, or correct the workload or the hypothesis, and run the drill again.',
    }),
  ];
}
