import {
  LoadTick,
  Reading,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { DrillTerms } from '../experiments/DrillTerms';
import { isHousekeeping, routeName } from '../signals/routes';
import { SampledLatencies } from '../signals/SampledLatencies';
import { Interval, sum, toMeasurement, Traffic } from './Traffic';

export const LOAD_WINDOW_SECONDS = 3;
/** At a low rate the window grows to hold this many requests, so that one failure is not a rate. */
const MIN_REQUESTS = 10;
const LONGEST_WINDOW_MS = 30_000;
const SILENT_AFTER_MS = 5000;

/** Requests of the load that were sent together. */
export interface Sent {
  /** The index in the workload's requests, where the load tells. */
  request?: number;
  /** A script's own name for them. */
  route?: string;
  sentAt: number;
  finishedAt: number;
  requests: number;
  failures: number;
  latenciesMs: number[];
}

/** Without groups, a request is placed by its latency, and the failures are taken to be the slowest. */
function sentIn(tick: LoadTick): Sent[] {
  if (tick.groups)
    return tick.groups.map(
      ({ request, route, sentAgoMs, succeeded, failed, latenciesMs }) => ({
        request,
        route,
        sentAt: tick.at - sentAgoMs,
        finishedAt: tick.at - sentAgoMs + Math.max(0, ...latenciesMs),
        requests: succeeded + failed,
        failures: failed,
        latenciesMs,
      }),
    );
  const finishedAt = tick.at - tick.durationMs / 2;
  const slowestFirst = tick.latenciesMs.toSorted((a, b) => b - a);
  const requests = (tick.succeeded + tick.failed) / (slowestFirst.length || 1);
  if (slowestFirst.length === 0)
    return [
      {
        sentAt: finishedAt,
        finishedAt,
        requests,
        failures: tick.failed,
        latenciesMs: [],
      },
    ];
  return slowestFirst.map((ms, index) => ({
    sentAt: finishedAt - ms,
    finishedAt,
    requests,
    failures: Math.min(requests, Math.max(0, tick.failed - index * requests)),
    latenciesMs: [ms],
  }));
}

/** All that finished after a time. */
export function sentSince(ticks: LoadTick[], start: number): Sent[] {
  return ticks
    .slice(ticks.findLastIndex(tick => tick.at <= start) + 1)
    .flatMap(sentIn)
    .filter(({ finishedAt }) => finishedAt > start);
}

/** The name by which a request of the mix is judged. It holds the receiver only where the mix has several. */
export function loadRouteOf(
  request: WorkloadRequest,
  mix: WorkloadRequest[],
): string {
  const name = routeName(request.method, request.path);
  return mix.every(({ service }) => service === request.service)
    ? name
    : `${name} of ${request.service}`;
}

export function trafficOfSent(
  sent: Sent[],
  { start, end }: Interval,
  mix: WorkloadRequest[] = [],
): Traffic {
  const names = mix.map(request => loadRouteOf(request, mix));
  const byRoute = Map.groupBy(
    sent.filter(({ request = -1 }) => names[request]),
    ({ request, route }) => route ?? names[request!],
  );
  const total = (some: Sent[]) => ({
    requests: sum(some.map(each => each.requests)),
    failures: sum(some.map(each => each.failures)),
    unknown: 0,
  });
  const finished = sent.filter(({ finishedAt }) => finishedAt <= end);
  return {
    ...total(sent),
    requestRate: (1000 * total(finished).requests) / Math.max(1, end - start),
    routes: [...byRoute].map(([route, some]) => ({ route, ...total(some) })),
    latencies: new SampledLatencies(sent),
    routeLatencies: new Map(
      [...byRoute].map(([route, some]) => [route, new SampledLatencies(some)]),
    ),
  };
}

/** The load's requests that finished within an interval, or null if it reported nothing. */
export function steadyLoad(
  ticks: LoadTick[],
  { start, end }: Interval,
  mix?: WorkloadRequest[],
): Traffic | null {
  const inside = ticks.filter(tick => tick.at > start && tick.at <= end);
  const span = { start: end - sum(inside.map(tick => tick.durationMs)), end };
  const sent = inside
    .flatMap(sentIn)
    .map(each => ({ ...each, finishedAt: end }));
  return inside.length > 0 ? trafficOfSent(sent, span, mix) : null;
}

/** The load's requests that were under way at any time during a fault, however late they ended. */
export function loadUnderFault(
  ticks: LoadTick[],
  fault: Interval,
  mix: WorkloadRequest[],
): Traffic | null {
  if (!ticks.some(tick => tick.at > fault.start)) return null;
  const sent = sentSince(ticks, fault.start).filter(
    ({ sentAt }) => sentAt <= fault.end,
  );
  return trafficOfSent(sent, fault, mix);
}

/** The users' view of the last few seconds, or null if the load has gone silent. */
export function readLoad(ticks: LoadTick[], now: number): Reading | null {
  const newest = ticks.at(-1)?.at;
  if (newest === undefined || now - newest > SILENT_AFTER_MS) return null;
  let finished = 0;
  const before = ticks.findLastIndex(tick => {
    const age = newest - tick.at;
    const enough =
      age >= LONGEST_WINDOW_MS ||
      (age >= LOAD_WINDOW_SECONDS * 1000 && finished >= MIN_REQUESTS);
    finished += tick.succeeded + tick.failed;
    return enough;
  });
  const { requests, failures, requestRate, p95Ms, p99Ms } = toMeasurement(
    steadyLoad(ticks.slice(before + 1), { start: 0, end: newest })!,
  );
  return {
    requestRate,
    errorRate: requests > 0 ? failures! / requests : null,
    p95Ms,
    p99Ms,
    ageSeconds: (now - newest) / 1000,
    requests,
    failures,
  };
}

/** The traffic that the load has sent each of its receivers so far. Undefined without a load, or before its first tick. */
export function sentLoadOf(
  ticks: LoadTick[],
  { workload: { requests } }: DrillTerms,
): { since: number; rates: Record<string, number> } | undefined {
  if (ticks.length === 0) return undefined;
  const rate =
    (1000 * sum(ticks.map(tick => tick.sent))) /
    sum(ticks.map(tick => tick.durationMs));
  const weightOf = (some: WorkloadRequest[]): number =>
    sum(some.map(request => request.weight));
  const traffic = requests.filter(
    ({ method, path }) => !isHousekeeping(routeName(undefined, path), method),
  );
  return {
    since: ticks[0].at - ticks[0].durationMs,
    rates: Object.fromEntries(
      [...Map.groupBy(traffic, request => request.service)].map(
        ([service, own]) => [
          service,
          (rate * weightOf(own)) / weightOf(requests),
        ],
      ),
    ),
  };
}
