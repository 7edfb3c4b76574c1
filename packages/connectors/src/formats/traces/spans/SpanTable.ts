import { InputError } from '@backstage/errors';
import { Column, ColumnData } from './Column';
import { NONE, Numbered, Numbering } from './Numbering';
import { isProbe, isRepeatable, safeTarget, templateOf } from './requests';
import { RemoteEndpoint, Span } from './Span';
import { spanKey, traceKey } from './spanKey';

const MAX_SPANS = 20_000_000;
const MAX_SERVICES = 50_000;
const MAX_PEERS = 50_000;
const MAX_ROUTES = 50_000;

/** In the `route` column: a health check or a scrape. */
export const PROBE = -2;

interface Route {
  service: string;
  method: string;
  path: string;
  template?: string;
}

/** A table as plain data. */
export interface SpanData {
  columns: ColumnData[];
  services: string[];
  peers: Numbered<RemoteEndpoint>;
  routes: Numbered<Route>;
}

/** Every span that was read, in 34 bytes each. A parent may come long after its child, so all are kept. */
export class SpanTable {
  readonly key = new Column(Float64Array);
  readonly parentKey = new Column(Float64Array);
  readonly trace = new Column(Int32Array);
  readonly kind = new Column(Uint8Array);
  /** A byte of `receivedAt`. */
  readonly receipt = new Column(Uint8Array);
  /** These three hold numbers of the lists below, or `NONE`. */
  readonly service = new Column(Int32Array);
  readonly peer = new Column(Int32Array);
  readonly route = new Column(Int32Array);

  /** Each is a `serviceKey`. */
  readonly services = new Numbering<string>(MAX_SERVICES);
  readonly peers = new Numbering<RemoteEndpoint>(MAX_PEERS);
  readonly routes = new Numbering<Route>(MAX_ROUTES);

  readonly links = {
    span: new Column(Int32Array),
    key: new Column(Float64Array),
    isParent: new Column(Int32Array),
  };

  get length(): number {
    return this.key.length;
  }

  add(span: Span): void {
    this.checkRoom();
    for (const link of span.links ?? []) {
      this.links.span.push(this.length);
      this.links.key.push(spanKey(link.traceId, link.id));
      this.links.isParent.push(Number(link.isParent));
    }
    this.key.push(spanKey(span.traceId, span.id));
    this.parentKey.push(spanKey(span.traceId, span.parentId));
    this.trace.push(traceKey(span.traceId));
    this.kind.push(span.kind);
    this.receipt.push((span.receivedAt ?? 0) % 251);
    this.service.push(this.serviceNumber(span.service));
    this.peer.push(span.peer ? this.peerNumber(span.peer) : NONE);
    this.route.push(this.routeNumber(span));
  }

  toData(): SpanData {
    const { key, parentKey, trace, kind, receipt, service, peer, route } = this;
    return {
      columns: [
        key,
        parentKey,
        trace,
        kind,
        receipt,
        service,
        peer,
        route,
        ...Object.values(this.links),
      ].map(({ length, pages }) => ({ length, pages })),
      services: [...this.services.numbers.keys()],
      peers: this.peers,
      routes: this.routes,
    };
  }

  append(data: SpanData): void {
    const services = data.services.map(name => this.serviceNumber(name));
    const peers = this.peers.merge(data.peers);
    const routes = this.routes.merge(data.routes);
    const [
      key,
      parentKey,
      trace,
      kind,
      receipt,
      service,
      peer,
      route,
      ...links
    ] = data.columns;
    const firstSpan = this.length;
    this.key.append(key);
    this.parentKey.append(parentKey);
    this.trace.append(trace);
    this.kind.append(kind);
    this.receipt.append(receipt);
    this.service.append(service, number => services[number]);
    this.peer.append(peer, number => (number < 0 ? number : peers[number]));
    this.route.append(route, number => (number < 0 ? number : routes[number]));
    this.links.span.append(links[0], span => firstSpan + span);
    this.links.key.append(links[1]);
    this.links.isParent.append(links[2]);
    this.checkRoom();
  }

  serviceNumber(key: string): number {
    const number = this.services.numberOf(key, () => key);
    if (number !== NONE) return number;
    throw new InputError(
      'it names over 50,000 services. Check that service names hold no request or pod id',
    );
  }

  private checkRoom(): void {
    if (this.length + this.links.span.length < MAX_SPANS) return;
    throw new InputError(
      'it holds over 20 million spans and links. Export a shorter period',
    );
  }

  private peerNumber(peer: RemoteEndpoint): number {
    const { type, name, namedBy, address, topic } = peer;
    const key = `${type}\n${name}\n${namedBy}\n${address}\n${topic}`;
    return this.peers.numberOf(key, () => peer);
  }

  private routeNumber({ service, request }: Span): number {
    if (!request) return NONE;
    if (isProbe(request)) return PROBE;
    if (!isRepeatable(request)) return NONE;
    const template = templateOf(request);
    const key = `${service}\n${request.method} ${template}`;
    return this.routes.numberOf(key, () => ({
      service,
      method: request.method.toUpperCase(),
      path: safeTarget(request),
      ...(/[{:<]/.test(template) && {
        template: safeTarget({ ...request, target: template }),
      }),
    }));
  }
}
