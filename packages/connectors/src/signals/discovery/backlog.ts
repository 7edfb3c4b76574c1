// How a broker's gauges give one consumer's backlog: the same rule for a page and for PromQL.
import { escapeRegex } from '../../promql/promql';
import { Matcher, matching, MetricSample } from './MetricSample';

const QUEUE_LABELS = ['consumergroup', 'queue', 'topic'];

/** The ways to pick these queues' series, the most exact first. The last takes a total that names no queue. */
export function queueSelections(queues: string[]): Matcher[][] {
  if (queues.length === 0) return [[]];
  const pattern = queues.map(escapeRegex).join('|');
  return [
    ...QUEUE_LABELS.map(label => [{ label, pattern }]),
    QUEUE_LABELS.map(label => ({ label, pattern: '' })),
  ];
}

/** Queues are added up, so that a long one cannot hide another's growth. Two gauges may count the same messages, and are not. */
export function backlogsIn(gauges: MetricSample[], queues: string[]): number[] {
  const own =
    queueSelections(queues)
      .map(matching)
      .map(isOwn => gauges.filter(({ labels }) => isOwn(labels)))
      .find(some => some.length > 0) ?? [];
  return [...Map.groupBy(own, ({ name }) => name).values()].map(series =>
    series.reduce((sum, { value }) => sum + value, 0),
  );
}
