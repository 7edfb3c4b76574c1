import { ServiceIdentity } from '@faultline/plugin-chaos-common';
import { EdgeCounter } from './EdgeCounter';
import { NONE } from './Numbering';
import { identityOf, MAX_NAME_LENGTH, serviceKey } from './serviceKey';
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
  /** Of the services that have spans, by their numbers. */
  private readonly identities: ServiceIdentity[];
  /** Set on the spans of calls whose other end was seen. */
  private readonly answered: Uint8Array;
  /** The services that answered for a peer's key, such as `reviews.bookinfo` for `reviews`. */
  private readonly answerers = new Map<string, Set<number>>();
  /** By the numbers of a peer and of its caller. */
  private readonly keys = new Map<number, string>();
  private readonly producers = new Map<string, Set<number>>();
  /** By topic, then by service: messages consumed with no trace of their producer. */
  private readonly unlinked = new Map<string, Map<number, number>>();

  constructor(
    private readonly table: SpanTable,
    private readonly tree: SpanTree,
    private readonly counter: EdgeCounter,
  ) {
    this.identities = table.services.values.map(identityOf);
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
      if (this.peerOf(span)?.name)
        addTo(this.answerers, this.keyOf(span), service);
      span = this.tree.parent[span];
      if (span === NONE) return;
    }
  }

  countEdges(cause: Int32Array): void {
    for (let span = 0; span < this.table.length; span++) {
      const peer = this.peerOf(span);
      if (!peer || this.tree.isCopy[span]) continue;
      if (peer.topic) this.noteTopic(span, peer.topic, cause[span]);
      if (!peer.name || this.answered[this.tree.firstCopy(span)]) continue;
      if (this.isWrapped(span, peer)) continue;
      this.counter.count({
        from: this.table.service.at(span),
        to: this.serviceOf(
          this.keyOf(span),
          this.table.service.at(span),
          peer.type,
        ),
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

  /** The `serviceKey` of the peer that a span names. */
  private keyOf(span: number): string {
    const caller = this.table.service.at(span);
    const pair = this.table.peer.at(span) * 2 ** 16 + caller;
    let key = this.keys.get(pair);
    if (key !== undefined) return key;
    const { name = '', namedBy, address } = this.peerOf(span)!;
    key = serviceKey({
      name: name.slice(0, MAX_NAME_LENGTH),
      kubernetesNamespace:
        namedBy === 'host' && !name.includes('.')
          ? this.identities[caller].kubernetesNamespace
          : undefined,
      address: address?.slice(0, MAX_NAME_LENGTH),
      isDatabaseName: namedBy === 'database' || undefined,
    });
    this.keys.set(pair, key);
    return key;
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

  /** Behind a gateway's name stand many services, and then the name itself is the peer. */
  private answererOf(key: string, caller: number): number | undefined {
    const answerers = [...(this.answerers.get(key) ?? [])];
    if (answerers.length < 2) return answerers[0];
    const { name } = this.identities[answerers[0]];
    const { kubernetesNamespace } = this.identities[caller];
    return answerers.every(each => this.identities[each].name === name)
      ? answerers.find(
          each =>
            this.identities[each].kubernetesNamespace === kubernetesNamespace,
        )
      : undefined;
  }

  private serviceOf(
    key: string,
    caller: number,
    type: RemoteEndpoint['type'],
  ): number {
    const answerer = this.answererOf(key, caller);
    if (answerer !== undefined) return answerer;
    const service = this.table.serviceNumber(key);
    const known = this.types.get(service) ?? 'external';
    if (service >= this.identities.length && known === 'external')
      this.types.set(service, type);
    return service;
  }
}
