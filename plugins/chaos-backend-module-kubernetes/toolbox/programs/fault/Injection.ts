export interface Proof {
  evidence: string;
  hits?: number;
}

/** One fault inside one pod. */
export interface Injection {
  /** `endsAt` is in epoch milliseconds. If it throws, `stop` is still called. */
  start(endsAt: number, signal: AbortSignal): Promise<void>;
  /** Reads the system, and throws if the fault is no longer in it. */
  prove(): Promise<Proof>;
  /** Undoes the fault, even one that another container began. Gives the proof, or throws. */
  stop(): Promise<string>;
}
