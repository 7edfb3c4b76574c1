// Reasons why a drill that broke no bound has still not passed. Each gives a clause, or undefined.
import {
  Bound,
  DrillReport,
  RouteResult,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { isBeyondChance, LEAST_FAILURES } from '../signals/chance';
import { namesRoute } from '../signals/routes';
import { DrillScope, isRead, isWatchable, sendsLoad } from './DrillScope';
import { formatPercentile } from '../text/format';
import { unmeasuredParts } from './hypothesisBounds';
import { StageTraffic } from './measureStage';
import { gapsIn } from './readings';
import { sum } from './Traffic';

/** The share of samples under chaos that may have a gap, such as one slow scrape. */
const MAX_GAP_SHARE = 0.2;
const LEAST_TRAFFIC_SHARE = 0.75;

/** What the measurements lack for the hypothesis to be called held. */
export function blindSpot(
  samples: Sample[],
  underChaos: StageMeasurements,
  bounds: Bound[],
  scope: DrillScope,
): string | undefined {
  const withGaps = samples
    .map(sample => gapsIn(sample, scope))
    .filter(gaps => gaps.length > 0);
  if (
    samples.length === 0 ||
    withGaps.length > samples.length * MAX_GAP_SHARE
  ) {
    return `signals were missing in ${withGaps.length} of ${
      samples.length
    } samples (${[...new Set(withGaps.flat())].join(', ')})`;
  }
  const judged = scope.watched
    .filter(member => member.judged && isWatchable(member))
    .map(member => member.service);
  const unmeasured = [
    ...judged.filter(service => !underChaos.services[service]),
    ...unmeasuredParts(bounds, scope),
  ];
  return unmeasured.length > 0
    ? `nothing was measured during the fault for ${unmeasured.join(', ')}`
    : undefined;
}

/** Metrics count a request when it ends, so existing traffic that hangs shows only as less traffic. */
export function thinnedTraffic(
  { users: before }: StageMeasurements,
  { users: during }: StageMeasurements,
  { experiment }: DrillScope,
): string | undefined {
  if (sendsLoad(experiment) || !before || !during) return undefined;
  return during.requestRate < before.requestRate * LEAST_TRAFFIC_SHARE
    ? `users completed ${during.requestRate.toFixed(
        1,
      )} requests a second, against ${before.requestRate.toFixed(
        1,
      )} before, so some may have hung`
    : undefined;
}

export function missedKills({
  step: { fault },
}: DrillScope): string | undefined {
  if (fault.type !== 'pod-kill') return undefined;
  const { times, intervalSeconds, durationSeconds } = fault;
  return (times - 1) * intervalSeconds >= durationSeconds
    ? `${times} kills, ${intervalSeconds} s apart, did not fit into ${durationSeconds} s`
    : undefined;
}

const readServices = (scope: DrillScope): string[] =>
  scope.watched
    .filter(member => member.judged && isRead(member, scope))
    .map(member => member.service);

/** A status that cannot be read may be a failure. */
export function unknownStatuses(
  baseline: StageMeasurements,
  underChaos: StageMeasurements,
  scope: DrillScope,
): string | undefined {
  for (const id of readServices(scope)) {
    const { unknown = 0, requests = 0 } = underChaos.services[id] ?? {};
    const before = baseline.services[id];
    const usual = before?.requests
      ? (before.unknown ?? 0) / before.requests
      : 0;
    if (
      unknown >= 2 &&
      (usual === 0 || isBeyondChance(unknown, requests, usual))
    )
      return `${unknown} of ${requests} requests at ${id} ended with a status that cannot be read`;
  }
  return undefined;
}

/** A percentile that moved into the bucket that holds its bound, unless the load's own, exact one explains that. */
export function undecidedLatency(
  baseline: StageMeasurements,
  underChaos: StageMeasurements,
  scope: DrillScope,
): string | undefined {
  const { maxP95Ms, maxP99Ms } = scope.experiment.hypothesis;
  for (const id of readServices(scope)) {
    for (const [tail, limit] of [
      ['p95', maxP95Ms],
      ['p99', maxP99Ms],
    ] as const) {
      const [usual, range] = [baseline, underChaos].map(
        stage => stage.services[id]?.[`${tail}Range`],
      );
      if (!limit || !range || (range.atMostMs ?? Infinity) <= limit) continue;
      const isExplained =
        sendsLoad(scope.experiment) &&
        (underChaos.users?.[`${tail}Ms`] ?? 0) > range.overMs;
      if (range.overMs > (usual?.overMs ?? 0) && !isExplained)
        return `the ${tail} latency at ${id} rose to ${formatPercentile(
          null,
          range,
        )}, and its histogram cannot tell whether that is within ${limit} ms`;
    }
  }
  return undefined;
}

export function tooLittleTraffic(
  {
    enough,
    requests,
    required,
    missingSignal,
  }: NonNullable<DrillReport['traffic']>,
  { step: { target } }: DrillScope,
): string | undefined {
  if (enough) return undefined;
  return missingSignal
    ? `nothing counts the calls to ${
        target.dependency ?? target.service
      }, and none of the drill's own requests showed the fault`
    : `only about ${requests} requests met the fault, and ${required} are needed`;
}

export function untriedRoute(routes: RouteResult[]): string | undefined {
  const route = routes.find(({ state }) => state === 'too-few');
  if (!route) return undefined;
  return route.requests === 0
    ? `no request to ${route.route} was sent during the fault`
    : `the only request to ${route.route} failed, which is too few to tell a broken route from a stray error`;
}

/** Without a route label, or with one that holds each request's own path, failures within the bound may be all of a rare route's requests. */
export function failuresOfNoRoute(
  baseline: StageTraffic,
  fault: StageTraffic,
  scope: DrillScope,
): string | undefined {
  for (const id of readServices(scope)) {
    const [before, during] = [baseline.services[id], fault.services[id]];
    if (!during) continue;
    const unplaced = sum(
      during.routes
        .filter(
          ({ route, requests }) =>
            !namesRoute(route) || Math.round(requests) < LEAST_FAILURES,
        )
        .map(route => route.failures),
    );
    const ours = sendsLoad(scope.experiment) ? fault.users?.failures ?? 0 : 0;
    const usual = before?.requests ? before.failures / before.requests : 0;
    const others = Math.min(unplaced, during.failures - ours);
    if (isBeyondChance(others, during.requests, usual))
      return `${Math.round(
        unplaced,
      )} requests failed at ${id}, whose metrics do not tell whether they were all of one route`;
  }
  return undefined;
}

/** Other people's requests that hang are counted nowhere: their route only falls silent. */
export function silencedRoute(
  baseline: StageTraffic,
  fault: StageTraffic,
  scope: DrillScope,
): string | undefined {
  const seconds = (fault.end - fault.start) / 1000;
  const entries = scope.watched.filter(
    member => member.entryPoint && member.judged && isRead(member, scope),
  );
  for (const { service } of entries) {
    const [before, during] = [
      baseline.services[service],
      fault.services[service],
    ];
    if (!before || !during) continue;
    for (const { route, requests } of before.routes) {
      const expected =
        (before.requestRate * seconds * requests) / before.requests;
      const seen =
        during.routes.find(each => each.route === route)?.requests ?? 0;
      // The baseline's count is a matter of chance too, so the test is how the requests fell between the two.
      const isTooFew = isBeyondChance(
        requests,
        requests + seen,
        requests / (requests + expected),
      );
      if (seen < expected / 2 && isTooFew)
        return `${service} answered ${Math.round(seen)} requests${
          namesRoute(route) ? ` to ${route}` : ''
        } where about ${Math.round(expected)} were due, so some may have hung`;
    }
  }
  return undefined;
}
