/** All that was chosen by trying values on labelled recordings. `bench:diagnosis` repeats that choice. */
export interface RankingParameters {
  /** A series is never taken to be steadier than this share of its usual level. */
  noiseFloor: number;
  /** The share of a symptom that is put down to a dependency with evidence as strong. */
  explainedShare: number;
  /** What a latency metric counts for. Other evidence counts 1. */
  latencyWeight: number;
  /** Latency and errors count by a service's share of the busiest one's traffic, to this power. */
  trafficExponent: number;
  /** What a service gains if every symptom in the system is its own or a caller's. */
  coverageBonus: number;
}

export const RANKING_PARAMETERS: RankingParameters = {
  noiseFloor: 0.1,
  explainedShare: 0.6,
  latencyWeight: 0.7,
  trafficExponent: 0.25,
  coverageBonus: 1,
};
