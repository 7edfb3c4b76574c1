import { InputError } from '@backstage/errors';
import {
  AsyncDependencies,
  AsyncDependency,
  AsyncFacts,
  TopicUse,
} from './AsyncDependency';

const MAX_DEPENDENCIES = 500_000;

/** Pairs each topic's producers with its consumers. Parameters match whatever they are called. */
function pair(uses: TopicUse[]): AsyncDependencies {
  const topics = new Map<string, TopicUse[]>();
  for (const use of uses) {
    const key = use.topic.replace(/\{[^}]*\}/g, '{}');
    if (!topics.get(key)?.push(use)) topics.set(key, [use]);
  }
  const dependencies: AsyncDependency[] = [];
  const oneSided: string[] = [];
  for (const users of topics.values()) {
    const producers = users.filter(use => use.sends);
    const consumers = users.filter(use => !use.sends);
    const pairs = producers.length * consumers.length;
    if (pairs === 0) oneSided.push(users[0].topic);
    if (dependencies.length + pairs > MAX_DEPENDENCIES)
      throw new InputError(
        'The topics join over 500,000 pairs of services. Leave out the topics that every service uses.',
      );
    for (const { service: producer, topic, channel } of producers) {
      for (const { service: consumer } of consumers)
        dependencies.push({ producer, consumer, channel, topic });
    }
  }
  const listed = oneSided.slice(0, 10).join(', ');
  const more = oneSided.length > 10 ? ` and ${oneSided.length - 10} more` : '';
  return {
    dependencies,
    warnings: listed
      ? [
          `These topics lack a producer or a consumer, and give no edge: ${listed}${more}.`,
        ]
      : [],
  };
}

/** The dependencies that documents state, and those that join them by topic. */
export function pairAsyncFacts(facts: AsyncFacts[]): AsyncDependencies {
  const all = [...facts, pair(facts.flatMap(({ uses }) => uses))];
  const distinct = new Map(
    all
      .flatMap(({ dependencies }) => dependencies)
      .filter(row => row.producer !== row.consumer)
      .map(row => [`${row.producer}\n${row.consumer}\n${row.topic}`, row]),
  );
  return {
    dependencies: [...distinct.values()],
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}
