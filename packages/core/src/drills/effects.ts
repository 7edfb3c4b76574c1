// What a fault was seen to do to traffic. It proves that the fault landed, and counts the requests that met it.
import {
  BasicFault,
  Measurement,
  NETWORK_FAULT_TYPES,
} from '@faultline/plugin-chaos-common';
import { toBasicFault } from '../faults/scenarios';
import { listed } from '../text/wording';
import { LEAST_FAILURES } from '../signals/chance';
import { DrillScope, sendsLoad, sharesItsTime } from './DrillScope';
import { formatFigure, formatShare } from '../text/format';
import { StageTraffic } from './measureStage';
import { sum } from './Traffic';

/** A route is slowed if its requests take this much longer, or half of a smaller injected delay. */
const SLOWED_BY_MS = 25;
const LEAST_ROUTE_REQUESTS = 5;

export interface Effect {
  requests: number;
  /** A clause. */
  how: string;
  /** The load's routes that showed it. */
  routes?: string[];
}

type Figures = Omit<Measurement, 'requests'>;

/** A network fault is met only by the calls of the replicas that have it. */
export function shareHit({ step, replicas }: DrillScope): number {
  return NETWORK_FAULT_TYPES.includes(toBasicFault(step.fault).type)
    ? Math.min(1, replicas.allowed / replicas.total)
    : 1;
}

function slowdown(
  fault: BasicFault,
  before: Figures,
  during: Figures,
): string | undefined {
  const enough = (usual: number): number =>
    fault.type === 'latency' ? fault.latencyMs / 2 : Math.max(100, usual / 2);
  // Lost packets delay only a few calls, and other faults must move more than the noisy tail.
  const tail = fault.type === 'packet-loss' ? 'p99' : 'p95';
  const [usualRange, range] = [before[`${tail}Range`], during[`${tail}Range`]];
  const figures = [
    [
      `${tail} latency`,
      usualRange ? usualRange.atMostMs : before[`${tail}Ms`],
      range ? range.overMs : during[`${tail}Ms`],
    ],
    ['mean latency', before.meanMs, during.meanMs],
  ] as const;
  // A histogram's mean is exact, and its percentiles are not.
  for (const [name, usual, now] of range ? figures.toReversed() : figures)
    if (
      typeof usual === 'number' &&
      typeof now === 'number' &&
      now - usual >= enough(usual)
    )
      return `${name} rose from ${formatFigure(usual, 'ms')} to ${formatFigure(
        now,
        'ms',
      )}`;
  return undefined;
}

/** How traffic changed in a way that this fault would explain, or undefined if it did not. */
export function movement(
  fault: BasicFault,
  before: Figures | null,
  during: Figures | null,
): string | undefined {
  if (!before || !during) return undefined;
  if (
    (before.successRate ?? 1) - (during.successRate ?? 1) >= 0.005 &&
    (during.failures ?? Infinity) >= LEAST_FAILURES
  ) {
    return `errors rose from ${formatShare(
      1 - (before.successRate ?? 1),
    )} to ${formatShare(1 - during.successRate!)}`;
  }
  return (
    slowdown(fault, before, during) ??
    (before.requestRate > 0 && during.requestRate < before.requestRate / 2
      ? `completed calls fell from ${before.requestRate.toFixed(
          1,
        )} to ${during.requestRate.toFixed(1)} a second`
      : undefined)
  );
}

/** The calls that stopped arriving at the far end of a faulted edge. */
export function effectOnCallee(
  baseline: StageTraffic,
  fault: StageTraffic,
  { step }: DrillScope,
): Effect | undefined {
  const { dependency = '' } = step.target;
  const [before, during] = [
    baseline.services[dependency],
    fault.services[dependency],
  ];
  if (!before || !during) return undefined;
  const seconds = (fault.end - fault.start) / 1000;
  const expected = before.requestRate * seconds;
  const requests = expected - during.requestRate * seconds;
  // A count varies by about its square root.
  return requests > Math.max(3 * Math.sqrt(expected), 0.15 * expected)
    ? {
        requests,
        how: `the requests that reached ${dependency} fell from ${before.requestRate.toFixed(
          1,
        )} to ${during.requestRate.toFixed(1)} a second`,
      }
    : undefined;
}

/** The load's own requests that failed or were held up, on the routes where most were. */
export function effectOnLoad(
  { users: before }: StageTraffic,
  { users: during }: StageTraffic,
  scope: DrillScope,
): Effect | undefined {
  if (
    !sendsLoad(scope.experiment) ||
    sharesItsTime(scope) ||
    !before ||
    !during
  )
    return undefined;
  const fault = toBasicFault(scope.step.fault);
  const marginMs = Math.min(
    SLOWED_BY_MS,
    fault.type === 'latency' ? fault.latencyMs / 2 : Infinity,
  );
  const moved = during.routes.flatMap(({ route, requests, failures }) => {
    const usual = before.routes.find(each => each.route === route);
    if (!usual || Math.min(usual.requests, requests) < LEAST_ROUTE_REQUESTS)
      return [];
    const [was, is] = [before, during].map(
      each => each.routeLatencies!.get(route)!,
    );
    const limitMs = Math.max(
      was.percentile(0.75).ms ?? 0,
      (was.percentile(0.5).ms ?? 0) + marginMs,
    );
    const slow = is.slowerThan(limitMs);
    const least = shareHit(scope) / 2;
    if (failures / requests - usual.failures / usual.requests >= least)
      return { route, requests: failures };
    return slow / requests - was.slowerThan(limitMs) / usual.requests >= least
      ? { route, requests: slow }
      : [];
  });
  const requests = Math.round(sum(moved.map(each => each.requests)));
  return moved.length > 0
    ? {
        requests,
        how: `${requests} requests to ${listed(
          moved.map(each => each.route),
        )} failed or were held up`,
        routes: moved.map(each => each.route),
      }
    : undefined;
}
