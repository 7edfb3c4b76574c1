import { setImmediate as nextTurn } from 'node:timers/promises';

const CHUNK_BYTES = 16_384;

export function withPlainLineBreaks(text: string): string {
  return text.replace(/\r+\n?/g, '\n');
}

/** A file's text after its first `skip` characters, a little in each turn of the event loop. */
export async function* textChunks(
  bytes: Uint8Array,
  skip: number,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let position = 0;
  let heldBack = '';
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    await nextTurn(undefined, { signal });
    const end = start + CHUNK_BYTES;
    const stream = end < bytes.length;
    const decoded = decoder.decode(bytes.subarray(start, end), { stream });
    const text = withPlainLineBreaks(heldBack + decoded);
    // The next chunk may begin with the rest of this line break.
    heldBack = stream && decoded.endsWith('\r') ? '\r' : '';
    const complete = heldBack ? text.slice(0, -1) : text;
    yield complete.slice(Math.max(0, skip - position));
    position += complete.length;
  }
}
