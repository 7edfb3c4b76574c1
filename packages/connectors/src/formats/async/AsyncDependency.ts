import { ObservedTopology } from '@faultline/plugin-chaos-common';

/** One row of `async-deps.yaml`. */
export interface AsyncDependency {
  producer: string;
  consumer: string;
  /** The kind of broker, such as `kafka`. */
  channel?: string;
  topic?: string;
}

export interface AsyncDependencies {
  dependencies: AsyncDependency[];
  warnings: string[];
}

/** A service that sends to, or receives from, a topic. */
export interface TopicUse {
  service: string;
  sends: boolean;
  topic: string;
  channel?: string;
  /** The protocol, where the document leaves no doubt about it. */
  broker?: string;
  exchange?: { name?: string; type?: string; vhost?: string };
  /** AMQP's routing or binding keys, which stand for the topic. */
  keys?: string[];
}

/** What documents say, before producers and consumers are paired. */
export interface AsyncFacts extends AsyncDependencies {
  uses: TopicUse[];
}

/** A consumer depends on its producer, once however many topics join them. */
export function asyncTopology({
  dependencies,
  warnings,
}: AsyncDependencies): ObservedTopology {
  const names = new Set(dependencies.flatMap(d => [d.producer, d.consumer]));
  const edges = new Map(
    dependencies.map(({ consumer: from, producer: to }) => [
      `${from}\n${to}`,
      { from, to, calls: 0, async: true },
    ]),
  );
  return {
    services: [...names].map(name => ({ name, rootCalls: 0 })),
    edges: [...edges.values()],
    routes: [],
    warnings,
  };
}
