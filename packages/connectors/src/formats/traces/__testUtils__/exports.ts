import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { Writer } from 'protobufjs';
import { KIND } from '../spans/Span';

/** A span as a test states it, to be written in each of the formats. */
export interface TestSpan {
  service: string;
  id: number;
  parent?: number;
  trace?: number;
  kind?: keyof typeof KIND;
  tags?: Record<string, string>;
  /** What its sender says of itself, beside its name. */
  resource?: Record<string, string>;
  link?: { trace: number; id: number };
}

const spanId = (id: number): string => id.toString(16).padStart(16, '0');
const traceId = (id = 1): string => id.toString(16).padStart(32, '0');

export function asJaeger(spans: TestSpan[]): object {
  const reference = (refType: string, id: number, trace?: number): object => ({
    refType,
    traceID: traceId(trace),
    spanID: spanId(id),
  });
  const data = [...new Set(spans.map(span => span.trace))].map(trace => {
    const own = spans.filter(span => span.trace === trace);
    return {
      traceID: traceId(trace),
      spans: own.map(({ id, parent, link, kind, tags }, index) => ({
        traceID: traceId(trace),
        spanID: spanId(id),
        references: [
          ...(parent ? [reference('CHILD_OF', parent, trace)] : []),
          ...(link ? [reference('FOLLOWS_FROM', link.id, link.trace)] : []),
        ],
        tags: Object.entries({ 'span.kind': kind, ...tags }).map(
          ([key, value]) => ({ key, value }),
        ),
        processID: `p${index}`,
      })),
      processes: Object.fromEntries(
        own.map(({ service, resource = {} }, index) => [
          `p${index}`,
          {
            serviceName: service,
            tags: Object.entries(resource).map(([key, value]) => ({
              key,
              value,
            })),
          },
        ]),
      ),
    };
  });
  return { data, errors: null };
}

export function asOtlp(spans: TestSpan[]): { resourceSpans: object[] } {
  const attributes = (tags: object = {}): object[] =>
    Object.entries(tags).map(([key, stringValue]) => ({
      key,
      value: { stringValue },
    }));
  return {
    resourceSpans: spans.map(
      ({ service, resource, id, parent, trace, kind, tags, link }) => ({
        scopeSpans: [
          {
            spans: [
              {
                traceId: traceId(trace),
                spanId: spanId(id),
                parentSpanId: parent ? spanId(parent) : '',
                kind: kind && KIND[kind],
                attributes: attributes(tags),
                links: link && [
                  { traceId: traceId(link.trace), spanId: spanId(link.id) },
                ],
              },
            ],
          },
        ],
        resource: {
          attributes: attributes({ 'service.name': service, ...resource }),
        },
      }),
    ),
  };
}

export function asZipkin(spans: TestSpan[]): object[] {
  return spans.map(({ service, resource, id, parent, trace, kind, tags }) => ({
    traceId: traceId(trace),
    id: spanId(id),
    parentId: parent ? spanId(parent) : undefined,
    kind: kind?.toUpperCase(),
    localEndpoint: { serviceName: service },
    tags: { ...resource, ...tags },
  }));
}

/** Written by the field numbers of OTLP's trace.proto, without the reader's schema. */
export function asProtobuf(spans: TestSpan[]): Buffer {
  const field = (number: number, ...parts: Uint8Array[]): Uint8Array =>
    Writer.create()
      .uint32(number * 8 + 2)
      .bytes(Buffer.concat(parts))
      .finish();
  const hex = (number: number, id: string): Uint8Array =>
    field(number, Buffer.from(id, 'hex'));
  const attributes = (number: number, tags: object = {}): Uint8Array[] =>
    Object.entries(tags).map(([key, value]) =>
      field(
        number,
        field(1, Buffer.from(key)),
        field(2, field(1, Buffer.from(value))),
      ),
    );
  return Buffer.concat(
    spans.map(({ service, resource, id, parent, trace, kind, tags, link }) => {
      const span = field(
        2,
        hex(1, traceId(trace)),
        hex(2, spanId(id)),
        ...(parent ? [hex(4, spanId(parent))] : []),
        field(5, Buffer.from('a name, which is not read')),
        Buffer.from([6 * 8, kind ? KIND[kind] : 0]),
        ...attributes(9, tags),
        ...(link
          ? [field(13, hex(1, traceId(link.trace)), hex(2, spanId(link.id)))]
          : []),
      );
      return field(
        1,
        field(1, ...attributes(1, { 'service.name': service, ...resource })),
        field(2, span),
      );
    }),
  );
}

/** Such as `a -> b 2`, with `~>` for an async edge. */
export function edgeLines({ edges }: ObservedTopology): string[] {
  return edges
    .map(
      ({ from, to, calls, async }) =>
        `${from} ${async ? '~>' : '->'} ${to} ${calls}`,
    )
    .sort();
}
