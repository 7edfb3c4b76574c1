/** All that was chosen by trying values on labelled recordings. `bench:diagnosis` repeats that choice. */
export interface RankingParameters {
  /** A series is never taken to be steadier than this share of its usual level. */
  noiseFloor: number;
  /** The share of a symptom that is put down to a dependency with evidence as strong. */
  explainedShare: number;
  /** What a latency metric counts for. Other evidence counts 1. */
  latencyWeight: number;
}

export const RANKING_PARAMETERS: RankingParameters = {
  noiseFloor: 0.1,
  explainedShare: 0.6,
  latencyWeight: 0.7,
};
