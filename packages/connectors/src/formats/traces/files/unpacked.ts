import { InputError } from '@backstage/errors';
import { pipeline, Readable } from 'node:stream';
import zlib from 'node:zlib';
import { isGzip } from '../../../files/text';

export const CHUNK_BYTES = 2 ** 18;
const HEAD_BYTES = 2 ** 16;
const LENGTH_BYTES = 4;
const MAX_BATCH_BYTES = 64 * 2 ** 20;
const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const isZstd = (bytes: Buffer, at: number): boolean =>
  ZSTD_MAGIC.equals(bytes.subarray(at, at + ZSTD_MAGIC.length));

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

/** The Collector's file exporter compresses each batch by itself, and writes its length before it. */
async function* zstdBatches(
  chunks: AsyncIterable<Buffer>,
): AsyncGenerator<Buffer> {
  let unread = Buffer.alloc(0);
  for await (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + unread.readUInt32BE(0);
      if (end > MAX_BATCH_BYTES)
        throw new InputError(
          'its zstd data is damaged. Export or copy it again',
        );
      if (end > unread.length) break;
      yield zlib.zstdDecompressSync(unread.subarray(LENGTH_BYTES, end), {
        maxOutputLength: MAX_BATCH_BYTES,
      });
      unread = unread.subarray(end);
    }
  }
  if (unread.length > 0)
    throw new InputError('its zstd data is cut off. Export or copy it again');
}

async function* zstdFrame(
  chunks: AsyncIterable<Buffer>,
): AsyncGenerator<Buffer> {
  const decoder = zlib.createZstdDecompress({ chunkSize: CHUNK_BYTES });
  let size = 0;
  const input = Readable.from(chunks).on(
    'data',
    ({ length }) => (size += length),
  );
  yield* pipeline(input, decoder, () => {});
  // Node's decoder ends without a word where a second frame begins.
  if (decoder.bytesWritten < size)
    throw new InputError(
      'it joins several zstd files. Unpack it first, with zstd -d',
    );
}

/** A file's content, without its gzip or zstd. */
export async function* unpacked(input: Bytes): AsyncGenerator<Buffer, void> {
  const chunks = evenChunks(input);
  const { value: head } = await chunks.next();
  if (!head) return;
  async function* whole(): AsyncGenerator<Buffer> {
    yield head!;
    yield* chunks;
  }
  try {
    if (isZstd(head, LENGTH_BYTES)) yield* evenChunks(zstdBatches(whole()));
    else if (isZstd(head, 0)) yield* evenChunks(zstdFrame(whole()));
    else if (!isGzip(head)) yield* whole();
    else {
      const gunzip = zlib.createGunzip({ chunkSize: CHUNK_BYTES });
      // A failure of either stream surfaces where the last is read.
      yield* evenChunks(pipeline(Readable.from(whole()), gunzip, () => {}));
    }
  } finally {
    await chunks.return();
  }
}
