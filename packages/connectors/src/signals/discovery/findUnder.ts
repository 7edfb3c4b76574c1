import { ServiceSignal } from '@faultline/plugin-chaos-common';
import { Dialect } from './dialects';
import { Families } from './Families';
import {
  findCorrectedMetric,
  findHomeMadeMetrics,
  findKnownMetrics,
  FindOptions,
} from './findMetrics';
import { keyOf, RequestMetric } from './RequestMetric';
import { Matcher } from './MetricSample';

/** What a source has for one service. */
export interface Found {
  metrics: RequestMetric[];
  choices: ServiceSignal['choices'];
  /** How its series differ from a namesake's, where nothing tells which are its own. */
  ambiguity?: string;
}

/** The ways of counting requests among series that all belong to one service. */
export function findUnder(
  owner: {
    dialects: Dialect[];
    isOwn: boolean;
    where: Matcher[];
    mayBeFlushed: boolean;
  },
  families: Families,
  options: FindOptions,
): Found {
  const { dialects, isOwn } = owner;
  const known = findKnownMetrics(families, dialects, options);
  const isOffered = (name: string): boolean =>
    isOwn || known.some(({ counter }) => counter === name);
  const metrics = [
    ...findCorrectedMetric(families, dialects, options).filter(({ counter }) =>
      isOffered(counter),
    ),
    ...known,
    ...(isOwn ? findHomeMadeMetrics(families, options) : []),
  ];
  return {
    metrics: metrics.map(metric => ({
      ...metric,
      where: [...owner.where, ...metric.where],
      mayBeFlushed: metric.mayBeFlushed || owner.mayBeFlushed,
    })),
    choices: families.choices.filter(({ name }) => isOffered(name)),
  };
}

/** Where several identities lead to one metric, the first stands. */
export function mergeFound(all: Found[]): Found {
  const firstOf = <T>(items: T[], key: (item: T) => string): T[] =>
    [...Map.groupBy(items, key).values()].map(([first]) => first);
  return {
    metrics: firstOf(
      all.flatMap(found => found.metrics),
      keyOf,
    ),
    choices: firstOf(
      all.flatMap(found => found.choices),
      choice => choice.name,
    ),
    ambiguity: all.find(found => found.ambiguity)?.ambiguity,
  };
}
