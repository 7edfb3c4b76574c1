/** What each run of a campaign can give a number for. */
export const CAMPAIGN_MEASURES = [
  'usable',
  'hypothesis-held',
  'error-rate',
  'p99',
  'time-to-recover',
  'time-to-detect',
  'time-to-alert',
  'detector-f1',
  'alert-f1',
  'root-cause',
] as const;
export type CampaignMeasure = (typeof CAMPAIGN_MEASURES)[number];

export type EffectSize = 'negligible' | 'small' | 'medium' | 'large';

export interface Estimate {
  value: number;
  /** The 95% percentile bootstrap interval. Null where a sample has only one value. */
  interval: [number, number] | null;
}

/** Positive figures mean that the second sample is the higher. */
export interface SampleTest {
  first: Estimate;
  second: Estimate;
  difference: Estimate;
  /** Of the second sample. */
  u: number;
  method: 'exact' | 'asymptotic';
  /** Two-sided. */
  p: number;
  cliffsDelta: Estimate;
  effect: EffectSize;
}

export interface MeasureComparison {
  measure: CampaignMeasure;
  label: string;
  unit: 'share' | 'ms' | 'seconds' | 'score';
  centre: 'mean' | 'median';
  better: 'higher' | 'lower';
  /** Of the first campaign's runs and of the second's, leaving out runs where it is unknown. */
  values: [number[], number[]];
  /** Null where a campaign has no value. */
  test: (SampleTest & { correctedP: number; significant: boolean }) | null;
}

/** The reply to `GET /campaigns/:id/comparison`. */
export interface CampaignComparison {
  campaigns: { id: string; title: string; entropyBits: number | null }[];
  seed: number;
  alpha: number;
  /** The number of tests, by which each p is multiplied. */
  tests: number;
  measures: MeasureComparison[];
  /** What a reader should know before trusting it. */
  caveats: string[];
}
