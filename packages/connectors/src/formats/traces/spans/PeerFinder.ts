import { EdgeCounter } from './EdgeCounter';
import { NONE } from './Numbering';
import { KIND, RemoteEndpoint } from './Span';
import { SpanTable } from './SpanTable';
import { SpanTree } from './SpanTree';

const MAX_NESTED_CLIENTS = 8;

function addTo<K, V>(sets: Map<K, Set<V>>, key: K, value: V): void {
  if (!sets.get(key)?.add(value)) sets.set(key, new Set([value]));
}

/** Finds the edges that only one end reports: to databases, brokers and outside peers, and through topics. */
export class PeerFinder {
  /** The type of each service that has no spans of its own, by its number. */
  readonly types = new Map<number, RemoteEndpoint['type']>();
  private readonly tracedServices: number;
  /** Set on the spans of calls whose other end was seen. */
  private readonly answered: Uint8Array;
  /** The services that answered for a peer's name, such as `reviews.bookinfo` for `reviews`. */
  private readonly answerers = new Map<string, Set<number>>();
  private readonly producers = new Map<string, Set<number>>();
  /** By topic, then by service: messages consumed with no trace of their producer. */
  private readonly unlinked = new Map<string, Map<number, number>>();

  constructor(
    private readonly table: SpanTable,
    private readonly tree: SpanTree,
    private readonly counter: EdgeCounter,
  ) {
    this.tracedServices = table.services.values.length;
    this.answered = new Uint8Array(table.length);
  }

  /** Notes that the call of `caller`, and of any client spans wrapped around it, reached `service`. */
  markAnswered(caller: number, service: number): void {
    const { kind } = this.table;
    let span = caller;
    for (let depth = 0; depth < MAX_NESTED_CLIENTS; depth++) {
      if (kind.at(span) !== KIND.client && kind.at(span) !== KIND.producer)
        return;
      this.answered[span] = 1;
      const name = this.peerOf(span)?.name;
      if (name) addTo(this.answerers, name, service);
      span = this.tree.parent[span];
      if (span === NONE) return;
    }
  }

  countEdges(cause: Int32Array): void {
    for (let span = 0; span < this.table.length; span++) {
      const peer = this.peerOf(span);
      if (!peer) continue;
      if (peer.topic) this.noteTopic(span, peer.topic, cause[span]);
      if (!peer.name || this.answered[this.tree.firstCopy(span)]) continue;
      if (this.isWrapped(span, peer)) continue;
      this.counter.count({
        from: this.table.service.at(span),
        to: this.serviceOf(peer.name, peer.type),
        async: this.table.kind.at(span) === KIND.consumer,
        direct: false,
        span,
      });
    }
    for (const [topic, consumers] of this.unlinked) {
      const producers = [...(this.producers.get(topic) ?? [])];
      for (const [consumer, messages] of consumers) {
        for (const producer of producers.filter(other => other !== consumer)) {
          const edge = this.counter.edge(consumer, producer, true);
          edge.calls += Math.ceil(messages / producers.length);
        }
      }
    }
  }

  private peerOf(span: number): RemoteEndpoint | undefined {
    const peer = this.table.peer.at(span);
    return peer === NONE ? undefined : this.table.peers.values[peer];
  }

  private noteTopic(span: number, topic: string, cause: number): void {
    const service = this.table.service.at(span);
    const kind = this.table.kind.at(span);
    if (kind === KIND.producer) addTo(this.producers, topic, service);
    if (kind !== KIND.consumer || cause !== NONE) return;
    const consumers = this.unlinked.get(topic) ?? new Map<number, number>();
    consumers.set(service, (consumers.get(service) ?? 0) + 1);
    this.unlinked.set(topic, consumers);
  }

  /** A database's or broker's client often calls through an HTTP client, which has a span of its own. */
  private isWrapped(span: number, peer: RemoteEndpoint): boolean {
    const { service, kind } = this.table;
    const parent = this.tree.parent[span];
    if (parent === NONE || service.at(parent) !== service.at(span))
      return false;
    if (kind.at(span) !== KIND.client || kind.at(parent) === KIND.consumer)
      return false;
    const outer = this.peerOf(parent);
    if (!outer?.name) return false;
    return outer.name === peer.name || outer.type !== 'external';
  }

  private serviceOf(name: string, type: RemoteEndpoint['type']): number {
    // Behind a gateway's name stand many services, and then the name itself is the peer.
    const answerers = this.answerers.get(name);
    if (answerers?.size === 1) return answerers.values().next().value!;
    const service = this.table.serviceNumber(name);
    const known = this.types.get(service) ?? 'external';
    if (service >= this.tracedServices && known === 'external')
      this.types.set(service, type);
    return service;
  }
}
