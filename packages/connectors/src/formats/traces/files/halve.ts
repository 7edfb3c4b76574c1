import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../../../files/text';
import { endOfValues } from './scanJson';

/** A smaller file is read before a second thread has started. */
const MIN_BYTES = 32 * 2 ** 20;
/** The second thread starts later, so it gets less. */
const HEAD_START_BYTES = 16 * 2 ** 20;
const WINDOW_BYTES = 2 ** 20;
const OPENING =
  /^\s*(?<list>(?:\{\s*"(?:data|resourceSpans|batches)"\s*:\s*)?\[)\s*\{\s*(?<key>"\w+")/;

/** A range of a file's bytes, with the text around it that makes it an export of its own. */
export interface FilePart {
  path: string;
  start: number;
  end: number;
  before?: string;
  after?: string;
}

/** The last comma of the outermost list or object that these bytes show, or -1. */
function outermostComma(bytes: Buffer, start: number): number {
  let at = start;
  do at = endOfValues(bytes, at + 1, Infinity);
  while (at >= 0 && bytes[at] !== 0x2c);
  return at;
}

/** Cuts a large JSON export between two lines or two items. The place is a guess: it was right if both parts can be read. */
export async function halve(path: string): Promise<FilePart[] | undefined> {
  const { size } = await stat(path);
  if (size < MIN_BYTES) return undefined;
  const middle = Math.floor((size + HEAD_START_BYTES) / 2);
  const [head, window] = await Promise.all(
    [0, middle].map(start =>
      buffer(createReadStream(path, { start, end: start + WINDOW_BYTES })),
    ),
  );
  const cut = (at: number, before = '', after = ''): FilePart[] => [
    { path, start: 0, end: middle + at, after },
    { path, start: middle + at + 1, end: size, before },
  ];
  const opening = decodeText(head.subarray(0, 256));
  const text = window.toString('latin1');
  const lineEnd = text.search(/(?<=\}\r?)\n\{/);
  if (/^\{\s*"/.test(opening) && lineEnd >= 0) return cut(lineEnd);

  const { list, key } = OPENING.exec(opening)?.groups ?? {};
  const comma = outermostComma(window, text.search(/\},\s*\{\s*"/));
  if (!list || comma < 0) return undefined;
  if (/^,\s*\{\s*("\w+")/.exec(text.slice(comma))?.[1] !== key)
    return undefined;
  return cut(comma, list, list === '[' ? ']' : ']}');
}
