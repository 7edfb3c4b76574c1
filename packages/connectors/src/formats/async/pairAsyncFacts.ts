import { InputError } from '@backstage/errors';
import { listed } from '@faultline/core';
import {
  AsyncDependencies,
  AsyncDependency,
  AsyncFacts,
  TopicUse,
} from './AsyncDependency';
import {
  areApart,
  covers,
  isPattern,
  keylessExchange,
  keysOf,
} from './routing';

const MAX_DEPENDENCIES = 500_000;

/** Finds the producers whose messages reach a consumer. */
function producerFinder(uses: TopicUse[]): (consumer: TopicUse) => TopicUse[] {
  const producers = uses.filter(use => use.sends);
  const byKey = Map.groupBy(
    producers.flatMap(use => keysOf(use).map(key => ({ key, use }))),
    ({ key }) => key,
  );
  const byExchange = Map.groupBy(producers, use => use.exchange?.name);
  const keyless = new Set(uses.flatMap(use => keylessExchange(use) ?? []));
  const sentKeys = [...byKey.keys()];
  const sentPatterns = sentKeys.filter(isPattern);
  return consumer => {
    const keys = keysOf(consumer).flatMap(key => [
      key,
      ...(isPattern(key) ? sentKeys : sentPatterns).filter(sent =>
        covers(key, sent),
      ),
    ]);
    const { name } = consumer.exchange ?? {};
    const found = new Set([
      ...keys.flatMap(key => byKey.get(key) ?? []).map(({ use }) => use),
      ...((name && keyless.has(name) && byExchange.get(name)) || []),
    ]);
    return [...found].filter(producer => !areApart(producer, consumer));
  };
}

/** Tells which of these uses are among the `oneSided`. */
export function oneSidedWarnings(
  uses: TopicUse[],
  oneSided: Set<TopicUse>,
): string[] {
  const topics = uses
    .filter(use => oneSided.has(use))
    .map(({ topic, exchange }) =>
      exchange?.name ? `${topic} (exchange ${exchange.name})` : topic,
    );
  return topics.length > 0
    ? [
        `These topics lack a producer or a consumer on the same broker, and give no edge: ${listed(
          [...new Set(topics)],
          10,
        )}.`,
      ]
    : [];
}

/** The dependencies that documents state, and those that their brokers' routing makes. `oneSided` are the uses that give none. */
export function pairAsyncFacts(
  facts: AsyncFacts[],
): AsyncDependencies & { oneSided: Set<TopicUse> } {
  const uses = facts.flatMap(each => each.uses);
  const producersOf = producerFinder(uses);
  const oneSided = new Set(uses);
  const paired: AsyncDependency[] = [];
  for (const use of uses.filter(({ sends }) => !sends)) {
    for (const producer of producersOf(use)) {
      const { service, topic, channel } = producer;
      oneSided.delete(use);
      oneSided.delete(producer);
      paired.push({ producer: service, consumer: use.service, channel, topic });
    }
    if (paired.length > MAX_DEPENDENCIES)
      throw new InputError(
        'The topics join over 500,000 pairs of services. Leave out the topics that every service uses.',
      );
  }
  const distinct = new Map(
    [...facts.flatMap(({ dependencies }) => dependencies), ...paired]
      .filter(row => row.producer !== row.consumer)
      .map(row => [`${row.producer}\n${row.consumer}\n${row.topic}`, row]),
  );
  return {
    dependencies: [...distinct.values()],
    oneSided,
    warnings: [
      ...facts.flatMap(({ warnings }) => warnings),
      ...oneSidedWarnings(uses, oneSided),
    ],
  };
}
