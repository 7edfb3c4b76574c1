import { randomInt } from 'node:crypto';
import { decodeText } from '../../../files/text';
import {
  fromJaeger,
  JaegerProcess,
  JaegerSpan,
  serviceOfProcess,
} from '../dialects/jaeger';
import {
  fromOtlp,
  OtlpResource,
  OtlpSpan,
  serviceOfResource,
} from '../dialects/otlp';
import { fromZipkin, ZipkinSpan } from '../dialects/zipkin';
import { Span, UNKNOWN_SERVICE } from '../spans/Span';
import { Dependency } from '../spans/withDependencies';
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
type Processes = Record<string, JaegerProcess | undefined>;

const isName = (value: unknown): value is string =>
  typeof value === 'string' && value.trim() !== '';

/** Reads Jaeger, OTLP and Zipkin JSON, telling them apart by where and how their spans stand. */
export class JsonSpanReader implements SpanReader, JsonVisitor {
  private readonly splitter = new JsonSplitter(this);
  private ready: Span[] = [];
  /** Spans whose service is named further on, by the trace or resource that holds them. */
  private waiting: { holder: Container; spans: Span[] } | undefined;
  /** Stands in for a missing trace id. It is random, since other readers fill the same table. */
  private holders = randomInt(2 ** 47);
  readonly dependencies: Dependency[] = [];
  private brokenLinks = 0;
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
      this.brokenLinks &&
        `${this.brokenLinks} of its dependencies lack a parent, a child or a callCount, and were left out.`,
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
      for (const item of items) this.addZipkinItem(item);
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
    const fields = object.fields!;
    if (object.key === 'data') this.addDependency(fields);
    if (object.parent) return;
    // JSON lines of Zipkin spans.
    if (fields.traceId) this.items(object, [fields]);
    const { errors, error } = fields as {
      errors?: { msg?: string }[];
      error?: { message?: string };
    };
    const message = errors?.[0]?.msg ?? error?.message;
    if (message) this.reportedError = String(message).slice(0, 200);
  }

  private addDependency(item: unknown): void {
    const { parent, child, callCount } = (item ?? {}) as Partial<Dependency>;
    if (callCount === undefined && !parent && !child) return;
    if (isName(parent) && isName(child) && Number(callCount) > 0)
      this.dependencies.push({ parent, child, callCount: Number(callCount) });
    else this.brokenLinks++;
  }

  private addZipkinItem(item: AnySpan): void {
    if (typeof item?.id === 'string' && typeof item.traceId === 'string')
      this.ready.push(fromZipkin(item as ZipkinSpan));
    else if (item?.traceId) this.withoutId++;
    else this.addDependency(item);
  }

  private release(): void {
    const { holder, spans } = this.waiting!;
    if (['resourceSpans', 'batches'].includes(holder.key)) {
      const resource = holder.fields?.resource as OtlpResource;
      const service = serviceOfResource(resource);
      for (const span of spans) span.service = service;
    } else {
      this.nameProcesses(spans, holder.fields?.processes as Processes);
    }
    for (const span of spans) this.ready.push(span);
    this.waiting!.spans = [];
  }

  private nameProcesses(spans: Span[], processes?: Processes): void {
    const services = new Map<string, string>();
    for (const span of spans) {
      if (span.service) continue;
      const id = span.processId ?? '';
      const process = processes?.[id];
      if (process && !services.has(id))
        services.set(id, serviceOfProcess(process));
      if (!process) this.withoutProcess++;
      span.service = services.get(id) ?? UNKNOWN_SERVICE;
    }
  }

  private takeReady(): Span[] {
    const { ready } = this;
    this.ready = [];
    return ready;
  }
}
