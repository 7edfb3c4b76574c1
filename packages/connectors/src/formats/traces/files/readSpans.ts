import { InputError } from '@backstage/errors';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decodeText, isGzip } from '../../../files/text';
import { Span } from '../spans/Span';
import { JsonSpanReader } from './JsonSpanReader';
import { ProtobufSpanReader } from './ProtobufSpanReader';
import { SpanReader } from './SpanReader';

export const CHUNK_BYTES = 2 ** 18;
const HEAD_BYTES = 2 ** 16;
/** Also what a small gzip file may unpack to. */
const MAX_BYTES = 16 * 2 ** 30;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Chunks of a bounded size, of which the first is large enough to tell the format by. */
async function* evenChunks(input: Bytes): AsyncGenerator<Buffer, void> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of input) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const piece = bytes.subarray(at, at + CHUNK_BYTES);
      head &&= Buffer.concat([head, piece]);
      if (head && head.length < HEAD_BYTES) continue;
      yield head ?? piece;
      head = undefined;
    }
  }
  if (head?.length) yield head;
}

async function* unpacked(input: Bytes): AsyncGenerator<Buffer, void> {
  const chunks = evenChunks(input);
  const { value: head } = await chunks.next();
  if (!head) return;
  async function* whole(): AsyncGenerator<Buffer> {
    yield head!;
    yield* chunks;
  }
  try {
    if (!isGzip(head)) yield* whole();
    else {
      const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
      // A failure of either stream surfaces where the last is read.
      yield* evenChunks(pipeline(Readable.from(whole()), gunzip, () => {}));
    }
  } finally {
    await chunks.return();
  }
}

function readerFor(head: Buffer): SpanReader {
  const text = decodeText(head.subarray(0, 256));
  if (text.startsWith('PK'))
    throw new InputError('it is a zip archive. Unpack it first');
  // Protobuf may start like JSON, but soon has a control character.
  if (/[^\t\n\r -\uffff]/.test(text)) return new ProtobufSpanReader();
  if (/^\s*([[{]|$)/.test(text)) return new JsonSpanReader(head);
  throw new InputError(
    'it is neither JSON nor OTLP protobuf. Give a Jaeger, OTLP or Zipkin v2 export, as protobuf or UTF-8 text',
  );
}

function causeOf(error: NodeJS.ErrnoException): string | undefined {
  if (error.name === 'InputError') return error.message;
  if (error.code === 'Z_BUF_ERROR')
    return 'its gzip data is cut off. Export or copy it again';
  if (String(error.code).startsWith('Z_'))
    return 'its gzip data is damaged. Export or copy it again';
  if (error.name === 'TypeError' || error.name === 'RangeError')
    return `one of its spans has a field of the wrong type (${error.message})`;
  return undefined;
}

/** Hands over each span of a file in any of the formats, and returns its count and warnings. */
export async function readSpans(
  input: Bytes,
  name: string,
  onSpan: (span: Span) => void,
): Promise<{ count: number; warnings: string[] }> {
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
    return { count, warnings: reader.warnings };
  } catch (error) {
    const cause = causeOf(error as Error);
    throw cause ? new InputError(`${name} cannot be read: ${cause}.`) : error;
  }
}
