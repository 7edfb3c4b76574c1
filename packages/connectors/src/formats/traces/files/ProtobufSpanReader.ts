import { InputError } from '@backstage/errors';
import { parse, Reader, Root, Type } from 'protobufjs';
import { fromOtlp, OtlpSpan, serviceOfResource } from '../dialects/otlp';
import { Span } from '../spans/Span';
import { SpanReader } from './SpanReader';

/** The part of OTLP that is read. Lists stay as bytes, so that spans are decoded one at a time. */
const SCHEMA = `syntax = "proto3";
  message Traces { repeated bytes resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated bytes scope_spans = 2; }
  message Resource { repeated Attribute attributes = 1; }
  message ScopeSpans { repeated bytes spans = 2; }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; bytes parent_span_id = 4; int32 kind = 6;
    repeated Attribute attributes = 9; repeated Event events = 11; repeated Link links = 13;
  }
  message Event { repeated Attribute attributes = 3; }
  message Link { bytes trace_id = 1; bytes span_id = 2; }
  message Attribute { string key = 1; Value value = 2; }
  message Value { string string_value = 1; int32 int_value = 3; }`;

const RESOURCE_SPANS_TAG = 0x0a;
const MAX_BATCH_BYTES = 64 * 2 ** 20;
const MAX_HEADER_BYTES = 6;

function malformed(): Error {
  return new InputError(
    'it is neither JSON nor OTLP protobuf, or it is damaged. Give a Jaeger, OTLP or Zipkin v2 export, as protobuf or UTF-8 text',
  );
}

/** Reads OTLP requests, bare or each after its length as the Collector's file exporter writes them. */
export class ProtobufSpanReader implements SpanReader {
  readonly warnings: string[] = [];
  private readonly schema: Root = parse(SCHEMA).root;
  private unread: Buffer[] = [];
  private unreadBytes = 0;
  private neededBytes = MAX_HEADER_BYTES;

  *read(chunk: Buffer): Iterable<Span> {
    this.unread.push(chunk);
    this.unreadBytes += chunk.length;
    if (this.unreadBytes < this.neededBytes) return;
    let bytes = Buffer.concat(this.unread);
    this.neededBytes = MAX_HEADER_BYTES;
    while (bytes.length >= MAX_HEADER_BYTES) {
      const { start, end } = this.nextMessage(bytes);
      if (end > bytes.length) {
        this.neededBytes = end;
        break;
      }
      yield* this.spansOf(bytes.subarray(start, end));
      bytes = bytes.subarray(end);
    }
    this.unread = [bytes];
    this.unreadBytes = bytes.length;
  }

  end(): Iterable<Span> {
    if (this.unreadBytes === 0) return [];
    throw new InputError(
      'it is cut off in the middle of a protobuf message. Export or copy it again',
    );
  }

  private nextMessage(bytes: Buffer): { start: number; end: number } {
    let extent = { start: 4, end: 4 + bytes.readUInt32BE(0) };
    if (bytes[0] === RESOURCE_SPANS_TAG) {
      const header = Reader.create(bytes).skip(1);
      const length = header.uint32();
      extent = { start: 0, end: header.pos + length };
    } else if (bytes[4] !== RESOURCE_SPANS_TAG || bytes[0] > 3)
      throw malformed();
    if (extent.end > MAX_BATCH_BYTES) {
      throw new InputError(
        'one of its protobuf batches is over 64 MiB long. Export smaller batches, or JSON',
      );
    }
    return extent;
  }

  private *spansOf(request: Buffer): Iterable<Span> {
    for (const batch of this.decode('Traces', request).resourceSpans) {
      const { resource, scopeSpans } = this.decode('ResourceSpans', batch);
      const service = serviceOfResource(resource);
      for (const scope of scopeSpans) {
        for (const bytes of this.decode('ScopeSpans', scope).spans) {
          const span = this.decode('Span', bytes);
          // OTLP's metrics and logs have the same outer shape.
          if (span.spanId.length !== 8) throw malformed();
          for (const ids of [span, ...span.links]) {
            for (const key of ['traceId', 'spanId', 'parentSpanId'])
              ids[key] = ids[key]?.toString('hex');
          }
          yield fromOtlp(span as OtlpSpan, service);
        }
      }
    }
  }

  private decode(type: string, bytes: Buffer): Record<string, any> {
    try {
      return (this.schema.get(type) as Type).decode(bytes);
    } catch {
      throw malformed();
    }
  }
}
