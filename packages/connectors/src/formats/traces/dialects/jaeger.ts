import {
  RESOURCE_ATTRIBUTE_BY_KEY,
  ResourceAttributes,
  senderOf,
} from '../spans/ResourceAttributes';
import { Span, SpanLink } from '../spans/Span';
import {
  ATTRIBUTE_BY_KEY,
  kindOf,
  peerOf,
  requestOf,
  SpanAttributes,
} from '../spans/SpanAttributes';

export interface JaegerProcess {
  serviceName?: string;
  tags?: { key: string; value: unknown }[];
}

export interface JaegerSpan {
  traceID?: string;
  spanID: string;
  parentSpanID?: string;
  processID?: string;
  process?: JaegerProcess;
  references?: { refType: string; traceID?: string; spanID: string }[];
  tags?: { key: string; value: unknown }[];
  logs?: { fields?: { value: unknown }[] }[];
}

export function serviceOfProcess({ serviceName, tags }: JaegerProcess): string {
  const found: ResourceAttributes = { name: String(serviceName ?? '') };
  for (const { key, value } of tags ?? []) {
    const name = RESOURCE_ATTRIBUTE_BY_KEY.get(key);
    if (name && value) found[name] ??= String(value);
  }
  return senderOf(found);
}

export function fromJaeger(span: JaegerSpan, traceId: string): Span {
  const found: SpanAttributes = {};
  for (const { key, value } of span.tags ?? []) {
    const name = ATTRIBUTE_BY_KEY.get(key);
    if (name) found[name] ??= String(value);
  }
  let parentId: string | undefined;
  let links: SpanLink[] | undefined;
  for (const { refType, traceID, spanID } of span.references ?? []) {
    const isParent = refType === 'CHILD_OF';
    const sameTrace = !traceID || traceID === (span.traceID ?? traceID);
    if (isParent && sameTrace && !parentId) parentId = spanID;
    else {
      links ??= [];
      links.push({
        traceId: sameTrace ? traceId : traceID,
        id: spanID,
        isParent,
      });
    }
  }
  const kind = kindOf(found.kind);
  return {
    traceId,
    id: span.spanID,
    parentId: parentId ?? span.parentSpanID,
    links,
    service: span.process?.serviceName ? serviceOfProcess(span.process) : '',
    processId: span.processID,
    kind,
    peer: peerOf(kind, found),
    request: requestOf(kind, found, () =>
      (span.logs ?? []).flatMap(({ fields }) =>
        (fields ?? []).map(({ value }) => value),
      ),
    ),
  };
}
