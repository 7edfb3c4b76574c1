import { randomInt } from 'node:crypto';
import { decodeText } from '../../../files/text';
import { fromJaeger, JaegerSpan } from '../dialects/jaeger';
import {
  fromOtlp,
  OtlpResource,
  OtlpSpan,
  serviceOfResource,
} from '../dialects/otlp';
import { fromZipkin, ZipkinSpan } from '../dialects/zipkin';
import { Span, UNKNOWN_SERVICE } from '../spans/Span';
import { JsonSplitter } from './JsonSplitter';
import { Container, JsonVisitor } from './JsonVisitor';
import { SpanReader } from './SpanReader';

const SCOPE_KEYS = ['scopeSpans', 'instrumentationLibrarySpans'];
/** The keys that lead to spans in any of the formats and their envelopes. */
const ENTERED_KEYS = new Set([
  ...SCOPE_KEYS,
  ...['data', 'result', 'trace', 'resourceSpans', 'batches', 'spans'],
]);

type AnySpan = Partial<JaegerSpan & OtlpSpan & ZipkinSpan> | null;
type Processes = Record<string, { serviceName?: string } | undefined>;

/** Reads Jaeger, OTLP and Zipkin JSON, telling them apart by where and how their spans stand. */
export class JsonSpanReader implements SpanReader, JsonVisitor {
  private readonly splitter = new JsonSplitter(this);
  private ready: Span[] = [];
  /** Spans whose service is named further on, by the trace or resource that holds them. */
  private waiting: { holder: Container; spans: Span[] } | undefined;
  /** Stands in for a missing trace id. It is random, since other readers fill the same table. */
  private holders = randomInt(2 ** 47);
  private withoutId = 0;
  private withoutProcess = 0;
  private reportedError: string | undefined;
  /** Zipkin's top-level array holds the spans themselves; any other holds traces. */
  private readonly isListOfSpans: boolean;

  constructor(head: Buffer) {
    this.isListOfSpans =
      !/^\s*\[\s*\[|"(spans|resourceSpans|batches)"\s*:\s*\[/.test(
        decodeText(head),
      );
  }

  get warnings(): string[] {
    return [
      this.withoutId &&
        `${this.withoutId} of its spans had no id and were left out.`,
      this.withoutProcess &&
        `${this.withoutProcess} of its spans name no listed process, and count as ${UNKNOWN_SERVICE}.`,
      this.reportedError &&
        `It holds an error from the server: ${this.reportedError}`,
    ].flatMap(warning => warning || []);
  }

  read(chunk: Buffer): Iterable<Span> {
    this.splitter.write(chunk);
    return this.takeReady();
  }

  end(): Iterable<Span> {
    this.splitter.end();
    return this.takeReady();
  }

  entersMember(key: string): boolean {
    return ENTERED_KEYS.has(key);
  }

  entersItems({ key, parent }: Container): boolean {
    return key ? key !== 'spans' : !parent && !this.isListOfSpans;
  }

  items(array: Container, items: AnySpan[]): void {
    const owner = array.parent;
    if (array.key !== 'spans' || !owner) {
      for (const item of items) this.addZipkinSpan(item);
      return;
    }
    const isOtlp = SCOPE_KEYS.includes(owner.key);
    const holder = (isOtlp && owner.parent?.parent) || owner;
    if (this.waiting?.holder !== holder) {
      this.waiting = { holder, spans: [] };
      this.holders++;
    }
    const traceId = holder.fields?.traceID as string | undefined;
    for (const item of items) {
      if (isOtlp && typeof item?.spanId === 'string')
        this.waiting.spans.push(fromOtlp(item as OtlpSpan, ''));
      else if (typeof item?.spanID === 'string') {
        const id = traceId ?? item.traceID ?? `trace ${this.holders}`;
        this.waiting.spans.push(fromJaeger(item as JaegerSpan, id));
      } else this.withoutId++;
    }
    if (holder.fields?.[isOtlp ? 'resource' : 'processes']) this.release();
  }

  leave(object: Container): void {
    if (this.waiting?.holder === object && this.waiting.spans.length > 0)
      this.release();
    if (object.parent) return;
    const fields = object.fields!;
    // JSON lines of Zipkin spans.
    if (fields.traceId) this.items(object, [fields]);
    const { errors, error } = fields as {
      errors?: { msg?: string }[];
      error?: { message?: string };
    };
    const message = errors?.[0]?.msg ?? error?.message;
    if (message) this.reportedError = String(message).slice(0, 200);
  }

  private addZipkinSpan(item: AnySpan): void {
    if (typeof item?.id === 'string' && typeof item.traceId === 'string')
      this.ready.push(fromZipkin(item as ZipkinSpan));
    else if (item?.traceId) this.withoutId++;
  }

  private release(): void {
    const { holder, spans } = this.waiting!;
    if (['resourceSpans', 'batches'].includes(holder.key)) {
      const resource = holder.fields?.resource as OtlpResource;
      const service = serviceOfResource(resource);
      for (const span of spans) span.service = service;
    } else {
      const processes = holder.fields?.processes as Processes;
      for (const span of spans) this.nameProcess(span, processes);
    }
    for (const span of spans) this.ready.push(span);
    this.waiting!.spans = [];
  }

  private nameProcess(span: Span, processes: Processes | undefined): void {
    if (span.service) return;
    const name = processes?.[span.processId ?? '']?.serviceName;
    if (!name) this.withoutProcess++;
    span.service = String(name || UNKNOWN_SERVICE);
  }

  private takeReady(): Span[] {
    const { ready } = this;
    this.ready = [];
    return ready;
  }
}
