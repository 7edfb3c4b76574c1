import {
  ANNOTATIONS,
  Experiment,
  Service,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { isBroker } from '../topology/drillableDependencies';
import { ReachedService, reachOf } from './reachOf';

/** Set on a drill that is judged by the backlog of its target. */
export interface Consumer {
  broker: string;
  /** The queues, topics or consumer groups that are its own. Empty means all of the broker's. */
  queues: string[];
  /** It serves no requests, so only its backlog can speak for it. */
  isWorker: boolean;
}

function queuesOf(service: Service | undefined): string[] {
  return (service?.annotations[ANNOTATIONS.queues] ?? '')
    .split(',')
    .map(name => name.trim())
    .filter(Boolean);
}

/**
 * A drill is a consumer's if its fault is on the edge to the broker that feeds it, or on a service
 * that does nothing but consume. A catalog does not tell a consumer from a producer, so that takes
 * an async edge or the annotation.
 */
export function consumerOf(
  { services, edges, routes }: Topology,
  target: Experiment['target'],
  requests: Pick<WorkloadRequest, 'service'>[] = [],
): Consumer | undefined {
  const find = (id: string): Service | undefined =>
    services.find(service => service.id === id);
  const service = find(target.service);
  const queues = queuesOf(service);
  const feed = edges.find(
    ({ from, to, async }) =>
      from === target.service &&
      to === (target.dependency ?? to) &&
      (async || queues.length > 0) &&
      isBroker(find(to)),
  );
  if (!feed) return undefined;
  const isWorker =
    service?.annotations[ANNOTATIONS.entryPoint] !== 'true' &&
    !service?.apiRefs?.length &&
    !edges.some(({ to, async }) => to === target.service && !async) &&
    ![...routes, ...requests].some(each => each.service === target.service);
  return isWorker || target.dependency
    ? { broker: feed.to, queues, isWorker }
    : undefined;
}

/** Those that are known to write to this consumer, or else all that may write to its broker. */
function producersOf(
  { services, edges }: Topology,
  service: string,
  { broker }: Consumer,
): string[] {
  const consumers = services
    .filter(each => queuesOf(each).length > 0)
    .map(({ id }) => id);
  const writers = edges
    .filter(
      ({ to, from, async }) => to === broker && from !== service && !async,
    )
    .map(({ from }) => from);
  const known = writers.filter(id =>
    edges.some(({ from, to, async }) => from === service && to === id && async),
  );
  const plain = writers.filter(id => !consumers.includes(id));
  return [known, plain].find(some => some.length > 0) ?? writers;
}

/** Messages come of requests to producers, so those and their callers are in a consumer's reach. */
export function withProducers(
  reach: ReachedService[],
  topology: Topology,
  consumer: Consumer | undefined,
): ReachedService[] {
  if (!consumer) return reach;
  const [target, ...others] = reach;
  const members = new Map(others.map(member => [member.service.id, member]));
  for (const service of producersOf(topology, target.service.id, consumer)) {
    for (const member of reachOf(topology, { service })) {
      const { id } = member.service;
      const isCaller = (members.get(id)?.role ?? 'dependency') !== 'dependency';
      if (member.role === 'dependency' || id === target.service.id || isCaller)
        continue;
      const role = member.entryPoint ? 'entry-point' : 'caller';
      members.set(id, { ...member, role, callsTarget: false });
    }
  }
  return [
    { ...target, entryPoint: target.entryPoint && !consumer.isWorker },
    ...members.values(),
  ];
}
