import { Measurement, RouteCount } from '@faultline/plugin-chaos-common';
import { Latencies } from '../signals/Histograms';

/** In epoch milliseconds. */
export interface Interval {
  start: number;
  end: number;
}

/** The requests of one subject over one stretch of time. Every figure of a report is taken from one of these. */
export interface Traffic {
  requests: number;
  failures: number;
  unknown: number;
  requestRate: number;
  /** Empty where the source gives only rates. */
  routes: RouteCount[];
  latencies: Latencies;
  /** Known for the drill's own load. */
  routeLatencies?: Map<string, Latencies>;
  countedOver?: Interval;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function toMeasurement(traffic: Traffic): Measurement {
  const { requestRate, latencies, countedOver } = traffic;
  const [failures, unknown] = [traffic.failures, traffic.unknown].map(
    Math.round,
  );
  const requests = Math.max(Math.round(traffic.requests), failures + unknown);
  const known = requests - unknown;
  const [p95, p99] = [0.95, 0.99].map(share => latencies.percentile(share));
  const { meanMs } = latencies;
  return {
    requests,
    failures,
    requestRate,
    successRate: known > 0 ? (known - failures) / known : null,
    p95Ms: p95.ms,
    p99Ms: p99.ms,
    ...(unknown > 0 && { unknown }),
    ...(meanMs !== undefined && { meanMs: Math.round(meanMs * 10) / 10 }),
    ...(p95.range && { p95Range: p95.range, p99Range: p99.range }),
    ...(countedOver && {
      countedOver: {
        start: new Date(countedOver.start).toISOString(),
        end: new Date(countedOver.end).toISOString(),
      },
    }),
  };
}
