import { HOUSEKEEPING_PATTERN } from '@faultline/core';
import { PrometheusSample } from '../PrometheusClient';
import { Snapshot } from '../../../signals/counting/CounterLog';
import { RequestMetric } from '../../../signals/discovery/RequestMetric';
import { Labels, MetricSample } from '../../../signals/discovery/MetricSample';
import { Syntax } from './Syntax';

/** The samples that each named query gave. */
export type Answers = (name: string) => PrometheusSample[];

/** Together they name one process. */
export const FEED_LABELS = [
  'job',
  'instance',
  'exported_job',
  'exported_instance',
];

export function feedOf(labels: Labels): string {
  return FEED_LABELS.map(label => labels[label] ?? '').join(' ');
}

/** Asks for one metric's counters as they stand, process by process, and never for a rate: counts add up, and rates do not. */
export class MetricQueries {
  readonly queries: Record<string, string>;

  constructor(private readonly metric: RequestMetric, syntax: Syntax) {
    const { counter, histogram, where, routeLabels, peerLabels, isNative } =
      metric;
    const traffic = [
      ...where,
      ...routeLabels.map(label => ({
        label,
        pattern: HOUSEKEEPING_PATTERN,
        negated: true,
      })),
    ];
    const stored = isNative ? counter.replace(/_count$/, '') : counter;
    const counts = syntax.select(stored, where);
    const sum = (labels: string[], of: string): string =>
      `sum ${syntax.by(
        [...FEED_LABELS, ...peerLabels, ...labels].filter(label =>
          syntax.takes(label),
        ),
      )} (${of})`;
    this.queries = {
      [counter]: sum(
        [
          ...metric.statusLabels,
          ...routeLabels,
          metric.methodLabel ?? 'protocol',
          'protocol',
        ],
        isNative ? `histogram_count(${counts})` : counts,
      ),
      // A reply's own timestamp is only the time of evaluation.
      time: `max ${syntax.by(FEED_LABELS)} (timestamp(${counts}))`,
      ...(histogram && {
        [`${histogram.name}_sum`]: sum(
          [],
          isNative
            ? `histogram_sum(${syntax.select(stored, traffic)})`
            : syntax.select(`${histogram.name}_sum`, traffic),
        ),
        [`${histogram.name}_bucket`]: sum(
          ['le'],
          syntax.select(`${histogram.name}_bucket`, traffic),
        ),
      }),
    };
  }

  /** Their times are in the server's epoch milliseconds. */
  snapshots(answers: Answers): Snapshot[] {
    const series = Object.keys(this.queries)
      .filter(name => name !== 'time')
      .flatMap(name =>
        answers(name).map(
          ({ labels, value }): MetricSample => ({
            name,
            labels,
            value: value ?? NaN,
          }),
        ),
      );
    const byFeed = Map.groupBy(series, ({ labels }) => feedOf(labels));
    return answers('time').flatMap(({ labels, value }) => {
      const feed = feedOf(labels);
      const own = byFeed.get(feed) ?? [];
      return value && own.some(({ name }) => name === this.metric.counter)
        ? [{ feed, at: value * 1000, series: own }]
        : [];
    });
  }
}
