import { InputError } from '@backstage/errors';
import {
  RESOURCE_ATTRIBUTE_BY_KEY,
  ResourceAttributes,
  senderOf,
} from '../spans/ResourceAttributes';
import { Span } from '../spans/Span';
import {
  ATTRIBUTE_BY_KEY,
  kindOf,
  peerOf,
  requestOf,
  SpanAttributes,
} from '../spans/SpanAttributes';

export interface ZipkinSpan {
  traceId: string;
  id: string;
  parentId?: string;
  kind?: string;
  shared?: boolean;
  timestamp?: number;
  localEndpoint?: { serviceName?: string };
  remoteEndpoint?: { serviceName?: string; ipv4?: string };
  tags?: Record<string, unknown>;
  binaryAnnotations?: unknown;
}

export function fromZipkin(span: ZipkinSpan): Span {
  if (span.binaryAnnotations) {
    throw new InputError(
      'it is in the Zipkin v1 format. Export it again from /api/v2/traces',
    );
  }
  const found: SpanAttributes = {};
  const sender: ResourceAttributes = { name: span.localEndpoint?.serviceName };
  for (const [key, value] of Object.entries(span.tags ?? {})) {
    const name = ATTRIBUTE_BY_KEY.get(key);
    if (name) found[name] ??= String(value);
    const own = RESOURCE_ATTRIBUTE_BY_KEY.get(key);
    if (own && value) sender[own] ??= String(value);
  }
  found.peerService ??= span.remoteEndpoint?.serviceName;
  found.ip ??= span.remoteEndpoint?.ipv4;
  const kind = kindOf(span.kind);
  return {
    traceId: span.traceId,
    id: span.id,
    parentId: span.parentId,
    links: undefined,
    service: senderOf(sender),
    kind,
    receivedAt: span.shared ? span.timestamp : undefined,
    peer: peerOf(kind, found),
    request: requestOf(kind, found),
  };
}
