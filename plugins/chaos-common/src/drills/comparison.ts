/** One figure in the previous run and in this one. */
export interface Change {
  label: string;
  unit: 'share' | 'ms' | 'seconds';
  before: number;
  now: number;
  /** `same` covers what is within the noise between runs. */
  trend: 'better' | 'worse' | 'same';
}

/** A drill beside the previous run of the same experiment that proved something. */
export interface Comparison {
  drillId: string;
  at: string;
  /** A sentence. */
  summary: string;
  changes: Change[];
}
