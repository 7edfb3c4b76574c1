import { IncomingHttpHeaders } from 'node:http';

export interface Address {
  host: string;
  port: number;
}

/** How a call ended for its caller. */
export interface Ending {
  /** `cut`: by us or by the dependency, without a whole answer. */
  end: 'answered' | 'cut' | 'abandoned';
  status?: number;
  grpcStatus?: number;
}

/** One call that waits for its fate, whichever version of HTTP it came in. */
export interface Exchange {
  readonly method: string;
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly isGrpc: boolean;
  readonly isOver: boolean;
  readonly ended: Promise<Ending>;
  /** Streams it to the dependency. With `loseReply`, it is reset when the answer begins. */
  forward(upstream: Address, loseReply?: boolean): void;
  /** A gRPC call gets the status UNAVAILABLE in its place. */
  reply(status: number, headers: Record<string, string>, body: string): void;
  /** Reads and drops its body, so that a caller who leaves is noticed. */
  discardBody(): void;
  /** Cuts this call alone. */
  reset(): void;
  /** Cuts its connection, and so the other calls that share it. */
  disconnect(): void;
}
