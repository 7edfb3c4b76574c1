import { InputError } from '@backstage/errors';
import { Column } from './Column';
import { NONE, Numbering } from './Numbering';
import { isProbe, isRepeatable, safeTarget, templateOf } from './requests';
import { RemoteEndpoint, Span } from './Span';
import { spanKey } from './spanKey';

const MAX_SPANS = 20_000_000;
const MAX_SERVICES = 50_000;
const MAX_PEERS = 50_000;
const MAX_ROUTES = 50_000;
const MAX_NAME_LENGTH = 300;

/** In the `route` column: a health check or a scrape. */
export const PROBE = -2;

/** Every span that was read, in 32 bytes each. A parent may come long after its child, so all are kept. */
export class SpanTable {
  readonly key = new Column(Float64Array);
  readonly parentKey = new Column(Float64Array);
  readonly kind = new Column(Int32Array);
  /** These three hold numbers of the lists below, or `NONE`. */
  readonly service = new Column(Int32Array);
  readonly peer = new Column(Int32Array);
  readonly route = new Column(Int32Array);

  readonly services = new Numbering<string>(MAX_SERVICES);
  readonly peers = new Numbering<RemoteEndpoint>(MAX_PEERS);
  readonly routes = new Numbering<{
    service: string;
    method: string;
    path: string;
  }>(MAX_ROUTES);

  readonly links = {
    span: new Column(Int32Array),
    key: new Column(Float64Array),
    isParent: new Column(Int32Array),
  };

  get length(): number {
    return this.key.length;
  }

  add(span: Span): void {
    if (this.length + this.links.span.length >= MAX_SPANS) {
      throw new InputError(
        'it holds over 20 million spans and links. Export a shorter period',
      );
    }
    for (const link of span.links ?? []) {
      this.links.span.push(this.length);
      this.links.key.push(spanKey(link.traceId, link.id));
      this.links.isParent.push(Number(link.isParent));
    }
    this.key.push(spanKey(span.traceId, span.id));
    this.parentKey.push(spanKey(span.traceId, span.parentId));
    this.kind.push(span.kind);
    this.service.push(this.serviceNumber(span.service));
    this.peer.push(span.peer ? this.peerNumber(span.peer) : NONE);
    this.route.push(this.routeNumber(span));
  }

  serviceNumber(name: string): number {
    const number = this.services.numberOf(name, () =>
      name.slice(0, MAX_NAME_LENGTH),
    );
    if (number !== NONE) return number;
    throw new InputError(
      'it names over 50,000 services. Check that service names hold no request or pod id',
    );
  }

  private peerNumber(peer: RemoteEndpoint): number {
    const key = `${peer.type}\n${peer.name}\n${peer.topic}`;
    return this.peers.numberOf(key, () => peer);
  }

  private routeNumber({ service, request }: Span): number {
    if (!request) return NONE;
    if (isProbe(request)) return PROBE;
    if (!isRepeatable(request)) return NONE;
    const key = `${service}\n${request.method} ${templateOf(request)}`;
    return this.routes.numberOf(key, () => ({
      service,
      method: request.method.toUpperCase(),
      path: safeTarget(request),
    }));
  }
}
