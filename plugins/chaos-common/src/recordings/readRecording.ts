import { readAccessLog, readLogRecords } from './readAccessLog';
import { readHar } from './readHar';
import { Recorded } from './Recorded';
import { MixOptions, RecordedMix, toMix } from './toMix';

const MAX_BYTES = 64 * 2 ** 20;
const TOO_LONG =
  'It is over 64 MiB long. Give a part of the log, or save the HAR file without content.';

async function textOf(file: Blob): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error(TOO_LONG);
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file.text();
  let size = 0;
  const limit = new TransformStream({
    transform(chunk: Uint8Array, next) {
      size += chunk.length;
      if (size > MAX_BYTES) next.error(new Error(TOO_LONG));
      else next.enqueue(chunk);
    },
  });
  return new Response(
    file
      .stream()
      .pipeThrough(new DecompressionStream('gzip'))
      .pipeThrough(limit),
  )
    .text()
    .catch(() => {
      throw new Error(
        size > MAX_BYTES ? TOO_LONG : 'Its gzip data is cut off or damaged.',
      );
    });
}

function requestsIn(text: string): (Recorded | undefined)[] {
  let json;
  try {
    json = JSON.parse(text);
  } catch {
    // The parser's own message would quote the file.
    if (/^\s*\{\s*"log"\s*:\s*\{/.test(text))
      throw new Error(
        'It starts as a HAR file, but is not valid JSON. Export it again.',
      );
  }
  if (Array.isArray(json?.log?.entries)) return readHar(json.log.entries);
  return Array.isArray(json) ? readLogRecords(json) : readAccessLog(text);
}

/**
 * The request mix of a HAR file or an access log, which may be gzipped. It runs in the browser
 * too, so that the file's credentials need never leave the user's machine.
 */
export async function readRecording(
  file: Blob,
  options: MixOptions,
): Promise<RecordedMix> {
  const recording = requestsIn(await textOf(file));
  if (!recording.some(Boolean))
    throw new Error(
      'It has no request. Give a HAR file, or an access log in UTF-8: lines with "GET /path HTTP/1.1", lines of JSON, or the W3C format.',
    );
  return toMix(recording, options);
}
