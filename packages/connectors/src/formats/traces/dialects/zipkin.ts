import { InputError } from '@backstage/errors';
import { Span, UNKNOWN_SERVICE } from '../spans/Span';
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
  localEndpoint?: { serviceName?: string };
  remoteEndpoint?: { serviceName?: string };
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
  for (const [key, value] of Object.entries(span.tags ?? {})) {
    const name = ATTRIBUTE_BY_KEY.get(key);
    if (name) found[name] ??= String(value);
  }
  found.peerService ??= span.remoteEndpoint?.serviceName;
  const kind = kindOf(span.kind);
  return {
    // A service that knows only 64-bit ids reports the lower half.
    traceId: span.traceId.slice(-16),
    id: span.id,
    parentId: span.parentId,
    links: undefined,
    service: span.localEndpoint?.serviceName || UNKNOWN_SERVICE,
    kind,
    peer: peerOf(kind, found),
    request: requestOf(kind, found),
  };
}
