/** One metric of one service. Every time in this folder is in epoch seconds. */
export interface TimeSeries {
  service: string;
  /** Its words say what it measures: see `roleOf`. */
  name: string;
  /** Ascending. A missing value has no entry. */
  times: number[];
  values: number[];
  /** The span that one value covers, where neighbouring values overlap. */
  windowSeconds?: number;
}

export interface TimedSpan {
  traceId: string;
  id: string;
  parentId?: string;
  service: string;
  operation: string;
  start: number;
  seconds: number;
  /** For a call: whom it was meant for, whether or not it arrived. */
  peer?: string;
  failed?: boolean;
}

export interface LogLine {
  at: number;
  service: string;
  traceId?: string;
  message: string;
  /** For an error: the dependency that it names. */
  peer?: string;
}

/** Caller to callee. */
export interface Call {
  from: string;
  to: string;
}

/** A recording of a system around a failure. Any part may be empty. */
export interface Telemetry {
  metrics: TimeSeries[];
  spans: TimedSpan[];
  logs: LogLine[];
  edges: Call[];
}

/** Not a service: what was offered to the system, and what came back. It is never a suspect. */
export const USERS = '(users)';
