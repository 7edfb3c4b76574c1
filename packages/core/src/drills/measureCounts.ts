import {
  Count,
  Reading,
  RouteCount,
  Sample,
} from '@faultline/plugin-chaos-common';
import { Latencies } from '../signals/Histograms';
import { Tally } from '../signals/Tally';
import { Interval, sum, Traffic } from './Traffic';

/** A request that the fault held up ends a moment after it. */
const GRACE_MS = 1000;
/** How much of a steady rate may seem to be missing, only because two scrapes are not timed alike. */
const TIMING_ERROR = 0.06;

/** A count, or a moving average that stands in for one. */
export interface Step extends Count {
  /** For an average: the part of its window that no other step stands for, and its percentiles. */
  average?: Pick<Reading, 'p95Ms' | 'p99Ms'> & { ms: number };
}

/** Summed over every window that holds it, each request of a moving average counts once. */
export function stepsOfReadings(
  samples: Sample[],
  pick: (sample: Sample) => Reading | null | undefined,
  windowSeconds: number,
): Step[] {
  return samples.slice(1).flatMap((sample, index) => {
    const reading = pick(sample);
    if (!reading) return [];
    const ms = Date.parse(sample.at) - Date.parse(samples[index].at);
    const end = Date.parse(sample.at) - reading.ageSeconds * 1000;
    const requests = (reading.requestRate * ms) / 1000;
    const failures = requests * (reading.errorRate ?? 0);
    return {
      feed: '',
      start: end - windowSeconds * 1000,
      end,
      routes: [{ route: '', requests, failures, unknown: 0 }],
      average: { ms, p95Ms: reading.p95Ms, p99Ms: reading.p99Ms },
    };
  });
}

const lengthOf = (step: Step): number =>
  step.overlaps ? 0 : step.average?.ms ?? step.end - step.start;

function spanOf(steps: Step[]): Interval {
  return steps.reduce(
    ({ start, end }, step) => ({
      start: Math.min(start, step.start),
      end: Math.max(end, step.end),
    }),
    { start: Infinity, end: -Infinity },
  );
}

function averageLatencies(steps: Step[]): Latencies {
  const mean = (figure: 'p95Ms' | 'p99Ms'): number | null => {
    const known = steps.filter(
      step => typeof step.average?.[figure] === 'number',
    );
    const weights = known.map(step => step.routes[0].requests);
    return sum(weights) > 0
      ? sum(
          known.map((step, index) => step.average![figure]! * weights[index]),
        ) / sum(weights)
      : null;
  };
  return {
    meanMs: undefined,
    percentile: share => ({ ms: mean(share > 0.95 ? 'p99Ms' : 'p95Ms') }),
    slowerThan: ms =>
      (mean('p95Ms') ?? 0) > ms ? Tally.of(steps).requests : 0,
  };
}

function toTraffic(
  routes: RouteCount[],
  steps: Step[],
): Omit<Traffic, 'latencies' | 'requestRate'> {
  const isCounted = !steps.some(step => step.average);
  return {
    requests: sum(routes.map(route => route.requests)),
    failures: sum(routes.map(route => route.failures)),
    unknown: sum(routes.map(route => route.unknown)),
    routes: isCounted ? routes : [],
    countedOver: isCounted ? spanOf(steps) : undefined,
  };
}

export interface SteadyTraffic extends Traffic {
  tally: Tally;
}

/** Steps that lie wholly within a steady time, added up. Null if there are none. */
export function steadyTraffic(steps: Step[]): SteadyTraffic | null {
  if (steps.length === 0) return null;
  const tally = Tally.of(steps);
  const feeds = [...Map.groupBy(steps, step => step.feed).values()];
  return {
    ...toTraffic([...tally.routes.values()], steps),
    tally,
    requestRate: sum(
      feeds.map(
        feed =>
          (1000 * Tally.of(feed).requests) /
          Math.max(1, sum(feed.map(lengthOf))),
      ),
    ),
    latencies: steps.some(step => step.average)
      ? averageLatencies(steps)
      : tally.latencies,
  };
}

/**
 * One route's part in the fault, from counts that also hold the time around it. That time is taken
 * to have been as the baseline was, so that it cannot dilute what the fault did.
 */
function routeUnderFault(
  all: RouteCount,
  prorated: number,
  usual: RouteCount | undefined,
  expectedOutside: number | undefined,
): RouteCount {
  const left = Math.max(0, all.requests - (expectedOutside ?? 0));
  const noise =
    expectedOutside === undefined
      ? Infinity
      : 2 * Math.sqrt(expectedOutside + 1) + TIMING_ERROR * expectedOutside;
  const requests = Math.abs(left - prorated) > noise ? left : prorated;
  const [failures, unknown] = (['failures', 'unknown'] as const).map(field =>
    Math.max(
      0,
      all[field] -
        (usual?.requests
          ? ((all.requests - requests) * usual[field]) / usual.requests
          : 0),
    ),
  );
  return {
    route: all.route,
    requests: Math.max(requests, failures + unknown),
    failures,
    unknown,
  };
}

/** A subject's traffic during a fault, however much longer than the fault its source's steps are. */
export function trafficUnderFault(
  steps: Step[],
  fault: Interval,
  usual: SteadyTraffic | null,
  delayMs: number,
): Traffic | null {
  const covering = steps.filter(
    ({ start, end }) =>
      end > fault.start && start < fault.end + delayMs + GRACE_MS,
  );
  const shares = covering.map(
    ({ start, end }) =>
      Math.max(
        0,
        Math.min(end - delayMs, fault.end) -
          Math.max(start - delayMs, fault.start),
      ) / Math.max(1, end - start),
  );
  const insideMs = sum(
    covering.map((step, index) => lengthOf(step) * shares[index]),
  );
  if (insideMs === 0) return null;
  const seconds = Math.min(insideMs, fault.end - fault.start) / 1000;
  const outsideSeconds = seconds * (sum(covering.map(lengthOf)) / insideMs - 1);
  const all = Tally.of(covering);
  const inside = new Tally();
  covering.forEach((step, index) => inside.add(step, shares[index]));

  const routes = [...all.routes.values()].map(route => {
    const before = usual?.tally.routes.get(route.route);
    const usualRate = before?.requests
      ? (usual!.requestRate * before.requests) / usual!.requests
      : 0;
    return routeUnderFault(
      route,
      inside.routes.get(route.route)?.requests ?? 0,
      before,
      usual ? usualRate * outsideSeconds : undefined,
    );
  });
  const traffic = toTraffic(routes, covering);
  const best = shares.reduce((most, share) => Math.max(most, share), 0);
  return {
    ...traffic,
    requestRate: traffic.requests / seconds,
    latencies: covering.some(step => step.average)
      ? averageLatencies(
          covering.filter((_, index) => shares[index] >= 0.9 * best),
        )
      : all.latencies.without(
          usual?.tally.latencies,
          traffic.requests / (all.requests || 1),
        ),
  };
}
