import { Bound, RouteCount, RouteResult } from '@faultline/plugin-chaos-common';
import { isBeyondChance, LEAST_FAILURES } from '../signals/chance';
import { namesRoute } from '../signals/routes';
import { DrillScope, sendsLoad } from './DrillScope';
import { loadRouteOf } from './measureLoad';
import { StageTraffic } from './measureStage';
import { Traffic } from './Traffic';

const MAX_REPORTED = 100;
const ORDER: RouteResult['state'][] = [
  'failed',
  'too-few',
  'failing-before',
  'held',
];

function stateOf(
  { requests, failures }: RouteCount,
  before: RouteCount | undefined,
  allowedShare: number,
  isOurs: boolean,
): RouteResult['state'] {
  const usualShare = before?.failures
    ? (before.failures + 1) / (before.requests + 1)
    : 0;
  const failsWholly = failures === requests && !usualShare;
  if (
    (failsWholly && failures >= LEAST_FAILURES) ||
    isBeyondChance(failures, requests, Math.max(allowedShare, usualShare))
  )
    return 'failed';
  if (before?.failures && before.failures >= before.requests / 2)
    return 'failing-before';
  // Its one request is either a stray error or all that shows of a broken route.
  return failsWholly && (isOurs || (before && requests > 0))
    ? 'too-few'
    : 'held';
}

/** Each route of the load and of the judged services on its own, so that a rare one cannot hide among the rest. */
export function judgeRoutes(
  baseline: StageTraffic,
  underChaos: StageTraffic,
  scope: DrillScope,
): RouteResult[] {
  const { experiment, watched } = scope;
  const allowedShare = 1 - experiment.hypothesis.minSuccessRate;
  const judge = (
    subject: string,
    before: Traffic | null,
    during: RouteCount[],
  ): RouteResult[] => {
    // A lone method is the whole service again.
    if (during.length === 1 && !namesRoute(during[0].route)) return [];
    const usual = new Map(before?.routes.map(route => [route.route, route]));
    return during
      .map(({ route, ...counts }) => ({
        route,
        requests: Math.round(counts.requests),
        failures: Math.round(counts.failures),
        unknown: Math.round(counts.unknown),
      }))
      .filter(
        ({ route, requests }) => route && (requests > 0 || subject === 'users'),
      )
      .map(count => ({
        ...count,
        subject,
        state: stateOf(
          count,
          usual.get(count.route),
          allowedShare,
          subject === 'users',
        ),
      }));
  };
  const mix = experiment.workload.requests;
  const sent = sendsLoad(experiment) ? underChaos.users?.routes ?? [] : [];
  // A script's routes are known only from what it sent, and it may rightly take others under a fault.
  const planned = mix.filter(request => !request.script);
  const unsent = [...new Set(planned.map(request => loadRouteOf(request, mix)))]
    .filter(
      route => sent.length > 0 && !sent.some(each => each.route === route),
    )
    .map(route => ({ route, requests: 0, failures: 0, unknown: 0 }));
  return [
    ...judge('users', baseline.users, [...sent, ...unsent]),
    ...watched
      .filter(member => member.judged)
      .flatMap(({ service }) =>
        judge(
          service,
          baseline.services[service],
          underChaos.services[service]?.routes ?? [],
        ),
      ),
  ]
    .sort(
      (a, b) =>
        ORDER.indexOf(a.state) - ORDER.indexOf(b.state) ||
        b.failures - a.failures ||
        b.requests - a.requests,
    )
    .slice(0, MAX_REPORTED);
}

/** A broken bound for each route that failed. */
export function routeBounds(
  routes: RouteResult[],
  seconds: number,
  { experiment }: DrillScope,
): Bound[] {
  return routes
    .filter(({ state }) => state === 'failed')
    .map(({ subject, route, requests, failures }) => ({
      kind: 'hypothesis',
      subject,
      route,
      label: 'Success rate of a route',
      unit: 'share',
      direction: 'at-least',
      limit: experiment.hypothesis.minSuccessRate,
      observed: (requests - failures) / requests,
      held: false,
      counts: { requests, failures, seconds },
    }));
}
