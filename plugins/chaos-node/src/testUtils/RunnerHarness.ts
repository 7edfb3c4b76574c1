import { FaultRequest, Runner } from '../runners/Runner';

/** A fault that the suite injects, and a way to see it that does not go through the runner. */
export interface ConformanceFault {
  /** It must last until it is removed, so not a kill. The suite adds the id and the deadline. */
  request: Omit<FaultRequest, 'drillId' | 'deadline'>;
  /** Whether the system is suffering it now: by real traffic, or from a stand-in's own records. */
  isFelt(): boolean | Promise<boolean>;
}

/** What the conformance suite needs to know about a runner. */
export interface RunnerHarness {
  /** A new instance that shares no memory with the others, as another process would build it. */
  createRunner(): Runner | Promise<Runner>;
  /** Two faults that can be live together and told apart, as on two services. */
  faults: [ConformanceFault, ConformanceFault];
  /** All that the runner could change, in a form that is equal while nothing has changed. */
  snapshot(): unknown | Promise<unknown>;
  /** The credentials that the runner was given. */
  secrets?: string[];
  /** The longest wait for a fault to begin or end. 30 s by default. */
  timeoutMs?: number;
}

export interface ConformanceOptions {
  /**
   * For a runner whose faults end by themselves: how far ahead to set the deadline of the one fault
   * that is left to expire, which must be long enough for it to land. `false` where they never end.
   */
  ownDeadlineSeconds: number | false;
}
