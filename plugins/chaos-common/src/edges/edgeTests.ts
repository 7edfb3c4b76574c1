/** What one drill showed at the dependent of one edge. */
export interface EdgeTest {
  dependent: string;
  dependency: string;
  /** Whether the dependent kept to the hypothesis on the requests that met the fault. */
  held: boolean;
  /** About how many of the dependent's requests met the fault. */
  requests: number;
  /** The share of those that failed, beyond the baseline's failures. */
  failedShare: number;
  p99Ms: number | null;
  /** The figures as a sentence. */
  message: string;
  /** Of the dependent's workload. */
  revision?: string;
  /** Set on a pass once the dependent's workload has changed. */
  outdated?: boolean;
}
