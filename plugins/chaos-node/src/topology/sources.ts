import {
  Incident,
  ObservedTopology,
  Service,
} from '@faultline/plugin-chaos-common';
import { ProviderOptions } from '../environments/Environment';

export interface SpanSearch {
  service: string;
  start: Date;
  end: Date;
  /** How many traces. */
  limit: number;
}

export interface RecordedSpan {
  traceId: string;
  id: string;
  parentId?: string;
  service: string;
  /** Its `k8s.namespace.name`. */
  namespace?: string;
  operation: string;
  /** Epoch seconds. */
  start: number;
  seconds: number;
  /** For a call: whom it was meant for, whether or not it arrived. */
  peer?: string;
  failed?: boolean;
}

export interface TraceSource {
  /** Throws if the source is down or its data is unreadable, and the last good result then stays. */
  read(signal: AbortSignal): Promise<ObservedTopology>;
  /** Whole traces that passed through a service, for the diagnosis of a drill. */
  spans?(search: SpanSearch, signal: AbortSignal): Promise<RecordedSpan[]>;
  /** How long after the store has received a span `spans` can find it. */
  readonly searchDelaySeconds?: number;
}

/** Builds the entries of one `type` under `chaos.traces`. */
export interface TraceSourceProvider {
  readonly type: string;
  create(options: ProviderOptions): TraceSource;
}

export interface IncidentSource {
  /** Set where a read lacks incidents that have ended, so that those read earlier are kept. */
  readonly forgets?: boolean;
  /** `services` carry the annotations by which the incident system knows them. */
  read(
    request: { since: Date; services: Service[] },
    signal: AbortSignal,
  ): Promise<{ incidents: Incident[]; warnings: string[] }>;
}

/** Builds the entries of one `type` under `chaos.incidents`. */
export interface IncidentSourceProvider {
  readonly type: string;
  create(options: ProviderOptions): IncidentSource;
}
