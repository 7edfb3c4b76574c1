import { FoundMetric } from '@faultline/plugin-chaos-common';
import { promqlLabel, promqlString } from '../../promql/promql';
import { Dialect } from './dialects';
import { StatusRule } from './outcomeOf';
import { Matcher } from './MetricSample';

/** One way in which a source counts a service's requests, and all that is needed to read it. */
export interface RequestMetric extends StatusRule {
  view: string;
  protocol: string;
  /** Absent for a metric that was found by its shape. */
  dialect?: Dialect;
  /** Lower is better. */
  rank: number;
  /** Its shape alone makes it a count of requests. Any other must follow the baseline's load. */
  isEvident: boolean;
  counter: string;
  histogram?: { name: string; unitMs: number };
  /** A native histogram, which has no `_count` series. */
  isNative?: boolean;
  /** The status labels that its series were seen to have. */
  seenStatusLabels: string[];
  routeLabels: string[];
  methodLabel?: string;
  peerLabels: string[];
  /** Picks the service's series of the counter and the histogram. */
  where: Matcher[];
  /** A collector may stand between the service and the source. */
  mayBeFlushed: boolean;
  /** False while a page only announces it. */
  hasSeries: boolean;
  /** Whether some series of it had a status that can be read. */
  hasStatus: boolean;
}

export function keyOf({
  side,
  view,
  protocol,
  counter,
}: RequestMetric): string {
  return `${side} ${view} ${protocol} ${counter}`;
}

export function toFoundMetric(metric: RequestMetric): FoundMetric {
  return {
    counter: metric.counter,
    writer: metric.dialect?.writer,
    histogram: metric.histogram?.name,
    statusLabels: metric.seenStatusLabels,
    routeLabels: metric.routeLabels,
    peerLabel: metric.peerLabels[0],
    unitMs: metric.histogram?.unitMs,
    matchers: metric.where.map(
      ({ label, pattern, negated }) =>
        `${promqlLabel(label)}${negated ? '!~' : '=~'}${promqlString(pattern)}`,
    ),
  };
}
