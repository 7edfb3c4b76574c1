import { isHousekeeping, routeName } from '@faultline/core';
import { Count, RouteCount } from '@faultline/plugin-chaos-common';
import { outcomeOf } from '../discovery/outcomeOf';
import { RequestMetric } from '../discovery/RequestMetric';
import { Labels, MetricSample } from '../discovery/MetricSample';

/** A path with an id that we do not recognise makes a route of every request. */
const MAX_ROUTES = 200;
const OTHER_ROUTES = '';

const sum = (series: MetricSample[]): number =>
  series.reduce((total, { value }) => total + value, 0);

function isTraffic(
  labels: Labels,
  { routeLabels, methodLabel = '' }: RequestMetric,
): boolean {
  return !routeLabels.some(label =>
    isHousekeeping(labels[label] ?? '', labels[methodLabel]),
  );
}

function routesIn(
  counters: MetricSample[],
  metric: RequestMetric,
): RouteCount[] {
  const routes = new Map<string, RouteCount>();
  let scrapes = Number(!!metric.dialect?.countsScrapes && !metric.mayBeFlushed);
  for (const { labels, value } of counters) {
    const path = metric.routeLabels.flatMap(label => labels[label] || []);
    const outcome = outcomeOf(labels, metric);
    const isScrape = scrapes > 0 && path.length === 0 && outcome === 'success';
    if (isScrape) scrapes--;
    const requests = isScrape ? value - 1 : value;
    if (requests <= 0) continue;
    const name = routeName(labels[metric.methodLabel ?? ''], path.join('/'));
    const route =
      routes.has(name) || routes.size < MAX_ROUTES ? name : OTHER_ROUTES;
    const count = routes.get(route) ?? {
      route,
      requests: 0,
      failures: 0,
      unknown: 0,
    };
    routes.set(route, count);
    count.requests += requests;
    if (outcome === 'failure') count.failures += requests;
    if (outcome === 'unknown') count.unknown += requests;
  }
  return [...routes.values()];
}

function latencyIn(
  growth: MetricSample[],
  counted: { least: number; most: number },
  { histogram, dialect }: RequestMetric,
): Count['latency'] {
  if (!histogram || counted.least === 0) return undefined;
  const { name, unitMs } = histogram;
  const sums = growth.filter(series => series.name === `${name}_sum`);
  if (sums.length === 0) return undefined;
  const buckets = Map.groupBy(
    growth.filter(series => series.name === `${name}_bucket`),
    ({ labels }) => Number(labels.le?.replace('Inf', 'Infinity')),
  );
  const timed = sum(buckets.get(Infinity) ?? []);
  // A histogram that was picked by its name must move with the counter.
  const timesOtherWork =
    timed < 0.75 * counted.least - 2 || timed > 1.25 * counted.most + 2;
  if (!dialect && buckets.size > 0 && timesOtherWork) return undefined;
  return {
    totalMs: sum(sums) * unitMs,
    slowerThan: [...buckets]
      .filter(([bound]) => Number.isFinite(bound) && buckets.has(Infinity))
      .map(([bound, series]) => ({
        ms: Number((bound * unitMs).toPrecision(9)),
        requests: Math.max(0, timed - sum(series)),
      }))
      .sort((a, b) => a.ms - b.ms),
  };
}

/** The requests behind the growth of a metric's series. */
export function toCount(
  growth: MetricSample[],
  metric: RequestMetric,
): Pick<Count, 'routes' | 'latency'> {
  const isCounter = ({ name, value }: MetricSample): boolean =>
    name === metric.counter && value > 0;
  const traffic = growth.filter(({ labels }) => isTraffic(labels, metric));
  const counters = traffic.filter(isCounter);
  const latency = latencyIn(
    traffic,
    { least: sum(counters), most: sum(growth.filter(isCounter)) },
    metric,
  );
  return { routes: routesIn(counters, metric), ...(latency && { latency }) };
}
