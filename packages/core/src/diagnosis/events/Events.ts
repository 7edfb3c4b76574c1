/** Durations in milliseconds, in the order in which they began. */
export interface Timings {
  service: string;
  /** An operation, or for time in transit the service that was called. */
  subject: string;
  times: number[];
  values: number[];
}

/** A step that some of the occasions of another step include. Both lists ascend. */
export interface LogCooccurrence {
  /** Whose behaviour it is. */
  service: string;
  anchor: string;
  step: string;
  /** An error is news when it appears, and any other step when it goes missing. */
  isError: boolean;
  occasions: number[];
  included: number[];
}

/** What traces say, whenever the failure began. */
export interface TraceEvents {
  /** By operation: time that no child span covers. */
  ownTime: Timings[];
  /** By edge: what the caller waited beyond the callee's own span. */
  transit: Timings[];
  habits: LogCooccurrence[];
}

/** What logs say, whenever the failure began. */
export interface LogEvents {
  errors: { service: string; template: string; times: number[] }[];
  habits: LogCooccurrence[];
  /** When each request, or each line without a trace id, was logged. */
  activity: number[];
}

/** The requests that failed in a service at its call to `peer` or, without one, for no stated reason. */
export interface Failures {
  service: string;
  peer?: string;
  times: number[];
}

/** The failures that one kind of signal shows, and the period that it covers. */
export interface FailureRecord {
  kind: 'logs' | 'traces';
  failures: Failures[];
  start: number;
  end: number;
}
