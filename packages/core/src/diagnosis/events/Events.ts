/** Durations in milliseconds, in the order in which they began. */
export interface Timings {
  service: string;
  /** An operation, or for time in transit the service that was called. */
  subject: string;
  times: number[];
  values: number[];
}

/** A step that some of the occasions of another step include. Both lists ascend. */
export interface Habit {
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
  habits: Habit[];
}

/** What logs say, whenever the failure began. */
export interface LogEvents {
  errors: { service: string; template: string; times: number[] }[];
  habits: Habit[];
  /** When each request, or each line without a trace id, was logged. */
  activity: number[];
}
