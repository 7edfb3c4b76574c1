/** The numbers are OTLP's. */
export const KIND = {
  internal: 1,
  server: 2,
  client: 3,
  producer: 4,
  consumer: 5,
} as const;

export const UNKNOWN_SERVICE = 'unknown-service';

/** What a client or messaging span says about the other end. */
export interface RemoteEndpoint {
  /** Absent where only an address is known. */
  name?: string;
  /** A host without a dot is one in the caller's Kubernetes namespace. */
  namedBy?: 'host' | 'database';
  /** Set where the name does not tell one server from another. */
  address?: string;
  type: 'database' | 'queue' | 'external';
  topic?: string;
}

/** An HTTP request as its server saw it. */
export interface ServedRequest {
  method: string;
  /** The path and query. */
  target: string;
  /** Such as `/products/{id}`, where the server says. */
  template?: string;
  failed: boolean;
}

export interface SpanLink {
  traceId: string;
  id: string;
  /** Jaeger lets a span have further parents. */
  isParent: boolean;
}

/** The little that the topology needs of a span, whatever its format. */
export interface Span {
  traceId: string;
  id: string;
  parentId: string | undefined;
  links: SpanLink[] | undefined;
  /** A `serviceKey`. Empty until the reader has met the span's process or resource, which may come after it. */
  service: string;
  processId?: string;
  /** One of `KIND`, or 0. */
  kind: number;
  /** Tells apart the receivers of one message, to which Zipkin gives one id. */
  receivedAt?: number;
  peer: RemoteEndpoint | undefined;
  request: ServedRequest | undefined;
}
