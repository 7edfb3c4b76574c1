export type Labels = Record<string, string | undefined>;

/** One way in which instrumentation counts requests. */
export interface RequestMetric {
  /** Metrics of one protocol may count the same requests, so only the first that exists is read. */
  protocol: string;
  counter: string;
  buckets: string;
  /** Milliseconds in one unit of the buckets' bounds. */
  unitMs: number;
  /** The labels that `failed` reads. */
  statusLabels: string[];
  failed(labels: Labels): boolean;
  /** On a caller's metric, the label that names what it called. */
  peerLabel?: string;
}

/** UNKNOWN, DEADLINE_EXCEEDED, UNIMPLEMENTED, INTERNAL, UNAVAILABLE and DATA_LOSS: the others are the caller's doing. */
const GRPC_SERVER_ERRORS = ['2', '4', '12', '13', '14', '15'];

export type Side = 'server' | 'client';

export function isGrpcFailure(side: Side, code = ''): boolean {
  return side === 'server'
    ? GRPC_SERVER_ERRORS.includes(code)
    : !['', '0'].includes(code);
}

/** A caller has failed on a 429 too. Proxies write 0 for a request that got no reply. */
export function isHttpFailure(side: Side, status = ''): boolean {
  return status === '0' || Number(status) >= (side === 'server' ? 500 : 400);
}

export function histogramNames(name: string): {
  counter: string;
  buckets: string;
} {
  return { counter: `${name}_count`, buckets: `${name}_bucket` };
}
