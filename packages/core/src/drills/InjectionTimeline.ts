/** What the runner was seen to say while a fault ran. Times are in epoch milliseconds. */
export interface InjectionTimeline {
  /** When injection was attempted. */
  start: number;
  /** When removal began. */
  end: number;
  /** The last moment before the fault was seen active, or undefined if it never was. */
  activeFrom?: number;
  /** The runner's proof, or else why there is none. */
  evidence: string;
  hits?: number;
  /** Set when the fault went away, or stopped being provable, before its time. */
  endedEarly?: string;
}
