import { InputError } from '@backstage/errors';
import { MAX_PIECE_BYTES } from './SpanReader';

const [QUOTE, COMMA, COLON, SPACE] = Buffer.from('",: ');
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] =
  Buffer.from('{}[]');
const MAX_DEPTH = 32;

/** An object or array that the splitter has entered rather than parsed whole. */
export interface Container {
  /** The key that leads to it, or to the array that it is in. Empty at the top. */
  key: string;
  parent: Container | undefined;
  /** An object's members so far, less those that were entered. Absent for an array. */
  fields: Map<string, unknown> | undefined;
}

export interface JsonVisitor {
  entersMember(key: string): boolean;
  entersItems(array: Container): boolean;
  /** The next items of an array whose items are not entered. */
  items(array: Container, items: unknown[]): void;
  leave(object: Container): void;
}

/** The index of the closing quote, or one at or past the end of the bytes. */
function endOfString(bytes: Buffer, opening: number): number {
  const { length } = bytes;
  let at = opening + 1;
  for (; at < length; at++) {
    const byte = bytes[at];
    // Literals, because this loop and the next see every byte of the file.
    if (byte === 0x22) break;
    if (byte === 0x5c) at++;
  }
  return at;
}

/** The index of the comma or bracket after the first value, or after the last whole one; else -1. */
function endOfValues(bytes: Buffer, start: number, first: boolean): number {
  const { length } = bytes;
  let depth = 0;
  let end = -1;
  for (let at = start; at < length; at++) {
    const byte = bytes[at];
    if (byte === 0x22) at = endOfString(bytes, at);
    else if ((byte | 0x20) === 0x7b) depth++;
    else if ((byte | 0x20) === 0x7d) {
      if (depth-- === 0) return at;
    } else if (byte === 0x2c && depth === 0) {
      if (first) return at;
      end = at;
    }
  }
  return end;
}

function skipSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (at < bytes.length && bytes[at] <= SPACE) at++;
  return at;
}

/**
 * Streams JSON documents, one after another. It walks only their outer containers and leaves the
 * contents to `JSON.parse`, a batch at a time, which is several times faster than a tokenizer.
 */
export class JsonSplitter {
  private open: Container | undefined;
  private depth = 0;
  private expects: 'first' | 'value' | 'comma' = 'first';
  private unread: Buffer[] = [];
  private unreadBytes = 0;
  /** The size of the unfinished value at the last attempt. */
  private stuckBytes = 0;
  private offset = 0;

  constructor(private readonly visitor: JsonVisitor) {}

  write(chunk: Buffer): void {
    this.unread.push(chunk);
    this.unreadBytes += chunk.length;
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
    const bytes = Buffer.concat(this.unread);
    let at = skipSpace(bytes, 0);
    while (at < bytes.length) {
      const next = this.step(bytes, at);
      if (next < 0) break;
      at = skipSpace(bytes, next);
    }
    this.offset += at;
    this.unread = [bytes.subarray(at)];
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
      if (!opens) throw this.invalid(at);
      return this.enter('', bytes, at);
    }
    if (byte === (open.fields ? CLOSE_OBJECT : CLOSE_ARRAY)) {
      if (this.expects === 'value') throw this.invalid(at);
      if (open.fields) this.visitor.leave(open);
      this.open = open.parent;
      this.depth--;
      this.expects = 'comma';
      return at + 1;
    }
    if ((this.expects === 'comma') !== (byte === COMMA)) throw this.invalid(at);
    if (byte === COMMA) {
      this.expects = 'value';
      return at + 1;
    }
    if (open.fields) return this.member(open.fields, bytes, at);
    const entersItems = this.visitor.entersItems(open);
    if (opens && entersItems) return this.enter(open.key, bytes, at);
    const end = endOfValues(bytes, at, entersItems);
    if (end < 0) return -1;
    const text = `[${bytes.toString('utf8', at, end)}]`;
    this.visitor.items(open, this.parse(text, at - 1) as unknown[]);
    this.expects = 'comma';
    return end;
  }

  private member(
    fields: Map<string, unknown>,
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
    const end = endOfValues(bytes, start, true);
    if (end < 0) return -1;
    fields.set(key, this.parse(bytes.toString('utf8', start, end), start));
    this.expects = 'comma';
    return end;
  }

  private enter(key: string, bytes: Buffer, at: number): number {
    if (++this.depth > MAX_DEPTH)
      throw new InputError('it is nested more deeply than any trace export');
    const fields = bytes[at] === OPEN_OBJECT ? new Map() : undefined;
    this.open = { key, parent: this.open, fields };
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
