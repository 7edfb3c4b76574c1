import { InputError } from '@backstage/errors';
import { decodeText } from '../../../files/text';
import { Span } from '../spans/Span';
import { Dependency } from '../spans/withDependencies';
import { JsonSpanReader } from './JsonSpanReader';
import { ProtobufSpanReader } from './ProtobufSpanReader';
import { SpanReader } from './SpanReader';
import { Bytes, unpacked } from './unpacked';

/** Also what a small gzip file may unpack to. */
const MAX_BYTES = 16 * 2 ** 30;

export interface SpansRead {
  count: number;
  dependencies: Dependency[];
  warnings: string[];
}

const CONSOLE_OUTPUT =
  /^\s*(\{\s*(resource|traceId):|\{\s*"name":[^]{0,400}"context":\s*\{\s*"trace_id"|\{\s*"Name":[^]{0,400}"SpanContext"|Activity\.TraceId:)|^ResourceSpans #\d|\tResourceSpans #\d/m;

function readerFor(head: Buffer): SpanReader {
  const text = decodeText(head.subarray(0, 256));
  if (text.startsWith('PK'))
    throw new InputError('it is a zip archive. Unpack it first');
  if (CONSOLE_OUTPUT.test(decodeText(head.subarray(0, 2048))))
    throw new InputError(
      "it is what OpenTelemetry's console or debug exporter prints, which has no fixed format. Use an OTLP exporter, or the Collector's file exporter",
    );
  // Protobuf may start like JSON, but soon has a control character.
  if (/[^\t\n\r -\uffff]/.test(text)) return new ProtobufSpanReader();
  if (/^\s*([[{]|$)/.test(text)) return new JsonSpanReader(head);
  throw new InputError(
    'it begins with text other than { or [, so it is neither JSON nor OTLP protobuf. Give a Jaeger, OTLP or Zipkin v2 export, as protobuf or UTF-8 text',
  );
}

function causeOf(error: NodeJS.ErrnoException): string | undefined {
  if (error.name === 'InputError') return error.message;
  if (error.code === 'Z_BUF_ERROR')
    return 'its compressed data is cut off. Export or copy it again';
  if (/^Z(STD)?_/.test(String(error.code)))
    return 'its compressed data is damaged. Export or copy it again';
  if (error.name === 'TypeError' || error.name === 'RangeError')
    return `one of its spans has a field of the wrong type (${error.message})`;
  return undefined;
}

/** Hands over each span of a file in any of the formats, and returns its count and warnings. */
export async function readSpans(
  input: Bytes,
  name: string,
  onSpan: (span: Span) => void,
): Promise<SpansRead> {
  let reader: SpanReader | undefined;
  let count = 0;
  let size = 0;
  const take = (spans: Iterable<Span>): void => {
    for (const span of spans) {
      onSpan(span);
      count++;
    }
  };
  try {
    for await (const chunk of unpacked(input)) {
      size += chunk.length;
      if (size > MAX_BYTES)
        throw new InputError('it holds over 16 GiB. Export a shorter period');
      reader ??= readerFor(chunk);
      take(reader.read(chunk));
    }
    if (!reader) throw new InputError('it is empty');
    take(reader.end());
    const { dependencies = [], warnings } = reader;
    return { count, dependencies, warnings };
  } catch (error) {
    const cause = causeOf(error as Error);
    throw cause ? new InputError(`${name} cannot be read: ${cause}.`) : error;
  }
}
