// Reasons why a drill that broke no bound has still not passed. Each gives a clause, or undefined.
import {
  Bound,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { DrillScope, sendsLoad } from './DrillScope';
import { unmeasuredParts } from './hypothesisBounds';
import { gapsIn } from './readings';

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
    .filter(member => member.judged)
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
  experiment: { fault },
}: DrillScope): string | undefined {
  if (fault.type !== 'pod-kill') return undefined;
  const { times, intervalSeconds, durationSeconds } = fault;
  return (times - 1) * intervalSeconds >= durationSeconds
    ? `${times} kills, ${intervalSeconds} s apart, did not fit into ${durationSeconds} s`
    : undefined;
}
