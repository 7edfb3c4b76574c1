import { IncomingHttpHeaders } from 'node:http';

/** What came back on the wire. */
export interface Answer {
  /** Set where no whole reply came: `timeout`, or a code such as `ECONNRESET`. */
  error?: string;
  status?: number;
  /** With HTTP/2's trailers. */
  headers: IncomingHttpHeaders;
  body: Buffer;
  truncated: boolean;
}

export interface Sending {
  timeoutMs: number;
  /** Without it, the request has a connection of its own. */
  reuse: boolean;
  /** How much of the reply's body is kept. */
  keepBytes: number;
  signal?: AbortSignal;
}

const NOTHING = Buffer.alloc(0);

export function noAnswer(error: string): Answer {
  return { error, headers: {}, body: NOTHING, truncated: false };
}

/** The start of a body. */
export class KeptBody {
  private readonly chunks: Buffer[] = [];
  private size = 0;

  constructor(private readonly most: number) {}

  add(chunk: Buffer): void {
    if (this.size < this.most) this.chunks.push(chunk);
    this.size += chunk.length;
  }

  toAnswer(status: number | undefined, headers: IncomingHttpHeaders): Answer {
    const { chunks, size, most } = this;
    const body = most ? Buffer.concat(chunks, Math.min(size, most)) : NOTHING;
    return { status, headers, body, truncated: size > most };
  }
}

/** After a stall of this process, a reply that has already arrived is read before `giveUp`. */
export function atTimeout(ms: number, giveUp: () => void): NodeJS.Timeout {
  // Node keeps one list of timers for each distinct delay.
  return setTimeout(() => setImmediate(giveUp), Math.max(0, Math.ceil(ms)));
}
