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

interface Attribute {
  key: string;
  value?: { stringValue?: string; intValue?: string | number };
}

export interface OtlpResource {
  attributes?: Attribute[];
}

export interface OtlpSpan {
  traceId?: string;
  spanId: string;
  parentSpanId?: string;
  kind?: number | string;
  attributes?: Attribute[];
  links?: { traceId?: string; spanId?: string }[];
  events?: { attributes?: Attribute[] }[];
}

/** Tempo and protobuf give ids in base64, which for 8 or 16 bytes always ends in padding. */
function hex(id = ''): string {
  return id.endsWith('=') ? Buffer.from(id, 'base64').toString('hex') : id;
}

export function serviceOfResource(resource?: OtlpResource | null): string {
  const found: ResourceAttributes = {};
  for (const { key, value } of resource?.attributes ?? []) {
    const name = RESOURCE_ATTRIBUTE_BY_KEY.get(key);
    if (name && value?.stringValue) found[name] ??= String(value.stringValue);
  }
  return senderOf(found);
}

export function fromOtlp(span: OtlpSpan, service: string): Span {
  const found: SpanAttributes = {};
  for (const { key, value } of span.attributes ?? []) {
    const name = ATTRIBUTE_BY_KEY.get(key);
    const text = name && (value?.stringValue || value?.intValue);
    if (text) found[name] ??= String(text);
  }
  const kind = kindOf(span.kind);
  return {
    traceId: hex(span.traceId),
    id: hex(span.spanId),
    parentId: hex(span.parentSpanId ?? ''),
    links: span.links?.length
      ? span.links.map(link => ({
          traceId: hex(link.traceId),
          id: hex(link.spanId),
          isParent: false,
        }))
      : undefined,
    service,
    kind,
    peer: peerOf(kind, found),
    request: requestOf(kind, found, () =>
      (span.events ?? []).flatMap(({ attributes }) =>
        (attributes ?? []).map(({ value }) => value?.stringValue),
      ),
    ),
  };
}
