import { InputError } from '@backstage/errors';
import { Container, container, JsonVisitor, visitItems } from './JsonVisitor';
import { endOfString, endOfValues, skipSpace } from './scanJson';
import { Seam } from './Seam';
import { MAX_PIECE_BYTES } from './SpanReader';

/** Small enough that a batch's text and objects die young, which costs the collector nothing. */
const BATCH_BYTES = 2 ** 14;

const [QUOTE, COMMA, COLON] = Buffer.from('",:');
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] =
  Buffer.from('{}[]');

interface Batch {
  items: unknown[];
  end: number;
}

const asArray = (bytes: Buffer, start: number, end: number): string =>
  `[${bytes.toString('utf8', start, end)}]`;

/** What parses as an array is whole items, so a wrong guess cannot be taken for a right one. */
function guessBatch(bytes: Buffer, at: number, seam: Seam): Batch | undefined {
  const end = seam.guess(bytes, at, BATCH_BYTES);
  if (end <= at) return undefined;
  try {
    const items = JSON.parse(asArray(bytes, at, end));
    seam.confirm();
    return { items, end };
  } catch {
    seam.refute();
    return undefined;
  }
}

/**
 * Streams JSON documents, one after another. It walks only the containers that run past a chunk,
 * and leaves the rest to `JSON.parse`, a batch at a time, which is several times faster than a tokenizer.
 */
export class JsonSplitter {
  private open: Container | undefined;
  private expects: 'first' | 'value' | 'comma' = 'first';
  /** Reused, since a new one for each chunk would pile up until the next collection. */
  private unread = Buffer.alloc(0);
  private unreadBytes = 0;
  /** The size of the unfinished value at the last attempt. */
  private stuckBytes = 0;
  private offset = 0;
  /** By the depth of their array. */
  private readonly seams: Seam[] = [];

  constructor(private readonly visitor: JsonVisitor) {}

  write(chunk: Buffer): void {
    const needed = this.unreadBytes + chunk.length;
    if (needed > this.unread.length)
      this.unread = Buffer.concat([this.unread], 2 * needed);
    this.unreadBytes += chunk.copy(this.unread, this.unreadBytes);
    // Waiting for twice as much keeps a long value from being scanned over and over.
    if (this.unreadBytes >= Math.min(2 * this.stuckBytes, MAX_PIECE_BYTES))
      this.advance();
  }

  end(): void {
    this.advance();
    if (this.open) {
      throw new InputError(
        `it is cut off after ${
          this.offset + this.unreadBytes
        } bytes, in the middle of its JSON. Export or copy it again`,
      );
    }
  }

  private advance(): void {
    const bytes = this.unread.subarray(0, this.unreadBytes);
    let at = skipSpace(bytes, 0);
    while (at < bytes.length) {
      const next = this.step(bytes, at);
      if (next < 0) break;
      at = skipSpace(bytes, next);
    }
    this.offset += at;
    bytes.copyWithin(0, at);
    this.unreadBytes = this.stuckBytes = bytes.length - at;
    if (this.stuckBytes >= MAX_PIECE_BYTES) {
      throw new InputError(
        `the value at byte ${this.offset} is over 16 MiB long, so it is no span. Check that this is a trace export`,
      );
    }
  }

  /** Reads one piece. Returns the index after it, or -1 if the bytes end first. */
  private step(bytes: Buffer, at: number): number {
    const { open } = this;
    const byte = bytes[at];
    const opens = byte === OPEN_OBJECT || byte === OPEN_ARRAY;
    if (!open) {
      // A document may begin with a byte order mark, which is all above ASCII.
      if (byte > 0x7f) return at + 1;
      if (!opens) throw this.invalid(at);
      return this.enter('', bytes, at);
    }
    if (byte === (open.fields ? CLOSE_OBJECT : CLOSE_ARRAY)) {
      if (this.expects === 'value') throw this.invalid(at);
      if (open.fields) this.visitor.leave(open);
      this.open = open.parent;
      this.expects = 'comma';
      return at + 1;
    }
    if ((this.expects === 'comma') !== (byte === COMMA)) throw this.invalid(at);
    if (byte === COMMA) {
      this.expects = 'value';
      return at + 1;
    }
    if (open.fields) return this.member(open.fields, bytes, at);
    const seam = (this.seams[open.depth] ??= new Seam());
    const batch =
      guessBatch(bytes, at, seam) ?? this.scanBatch(bytes, at, seam);
    if (!batch) {
      const enters = opens && this.visitor.entersItems(open);
      return enters ? this.enter(open.key, bytes, at) : -1;
    }
    visitItems(this.visitor, open, batch.items);
    this.expects = 'comma';
    return batch.end;
  }

  private scanBatch(bytes: Buffer, at: number, seam: Seam): Batch | undefined {
    const end = endOfValues(bytes, at, BATCH_BYTES);
    if (end < 0) return undefined;
    if (bytes[end] === COMMA) seam.learn(bytes, end);
    const items = this.parse(asArray(bytes, at, end), at - 1) as unknown[];
    return { items, end };
  }

  private member(
    fields: Record<string, unknown>,
    bytes: Buffer,
    at: number,
  ): number {
    if (bytes[at] !== QUOTE) throw this.invalid(at);
    const keyEnd = endOfString(bytes, at);
    const colon = skipSpace(bytes, keyEnd + 1);
    const start = skipSpace(bytes, colon + 1);
    if (start >= bytes.length) return -1;
    if (bytes[colon] !== COLON) throw this.invalid(colon);
    const key = bytes.toString('latin1', at + 1, keyEnd);
    const opens = bytes[start] === OPEN_OBJECT || bytes[start] === OPEN_ARRAY;
    if (opens && this.visitor.entersMember(key))
      return this.enter(key, bytes, start);
    const end = endOfValues(bytes, start, 0);
    if (end < 0) return -1;
    fields[key] = this.parse(bytes.toString('utf8', start, end), start);
    this.expects = 'comma';
    return end;
  }

  private enter(key: string, bytes: Buffer, at: number): number {
    const fields = bytes[at] === OPEN_OBJECT ? Object.create(null) : undefined;
    this.open = container(key, this.open, fields);
    this.expects = 'first';
    return at + 1;
  }

  private parse(text: string, at: number): unknown {
    try {
      return JSON.parse(text);
    } catch (error) {
      const position = /at position (\d+)/.exec(String(error))?.[1];
      throw this.invalid(at + Number(position ?? 0));
    }
  }

  private invalid(at: number): Error {
    return new InputError(
      `it is not valid JSON from about byte ${
        this.offset + at
      }. Export or copy it again`,
    );
  }
}
