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

export interface Forwarding {
  /** It is reset when the answer begins. */
  loseReply?: boolean;
  /** On a new connection, where it never has to be sent again. */
  exactlyOnce?: boolean;
}

/** One call that waits for its fate, whichever version of HTTP it came in. */
export interface Exchange {
  readonly method: string;
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly isGrpc: boolean;
  readonly isOver: boolean;
  readonly ended: Promise<Ending>;
  /** Whether its connection has carried a call before. Some clients then repeat a reset read by themselves. */
  readonly isOnReusedConnection: boolean;
  /** Told of each piece of the body as it is forwarded or dropped. */
  onBody?: (chunk: Buffer) => void;
  /** Streams it to the dependency. */
  forward(upstream: Address, options?: Forwarding): void;
  /** A gRPC call gets the status UNAVAILABLE in its place. */
  reply(status: number, headers: Record<string, string>, body: string): void;
  /** Reads and drops its body, so that a caller who leaves is noticed. Resolves at the body's end. */
  discardBody(): Promise<void>;
  /** Cuts this call alone. */
  reset(): void;
  /** Cuts its connection, and so the other calls that share it. */
  disconnect(): void;
}
