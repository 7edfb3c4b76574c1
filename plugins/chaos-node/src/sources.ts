import {
  Incident,
  ObservedTopology,
  Service,
} from '@faultline/plugin-chaos-common';
import { ProviderOptions } from './Environment';

export interface TraceSource {
  /** Throws if the source is down or its data is unreadable, and the last good result then stays. */
  read(signal: AbortSignal): Promise<ObservedTopology>;
}

/** Builds the entries of one `type` under `chaos.traces`. */
export interface TraceSourceProvider {
  readonly type: string;
  create(options: ProviderOptions): TraceSource;
}

export interface IncidentSource {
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
