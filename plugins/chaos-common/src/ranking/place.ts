import { FaultType } from '../faults/faults';

export const RANKING_MODELS = ['faultline', 'chaosrank'] as const;
export type RankingModel = (typeof RANKING_MODELS)[number];

export type Confidence = 'low' | 'medium' | 'high';

/** One line of a place's breakdown. */
export interface Factor {
  id:
    | 'consequence'
    | 'likelihood'
    | 'uncertainty'
    | 'blast-radius'
    | 'fragility';
  label: string;
  /** From 0 to 1. Higher is riskier. */
  value: number;
  /** What the value rests on, a sentence each. */
  details: string[];
}

/** A service's place in the ranking. Every score is from 0 to 1. */
export interface Place {
  /** Counts from 1 over the whole ranking, whatever the filter. */
  rank: number;
  /** The service's id. */
  service: string;
  entityRef?: string;
  title?: string;
  type?: string;
  owner?: string;
  system?: string;
  risk: number;
  /** In the `faultline` model, the consequence. */
  blastRadius: number;
  /** In the `faultline` model, the likelihood. */
  fragility: number;
  suggestedFault: FaultType;
  /** Set where the suggested fault is on the edge to this dependency. */
  suggestedDependency?: string;
  /** How well the suggested fault is founded. */
  confidence: Confidence;
  /** Why it has this place, in a sentence. */
  reasoning: string;
  breakdown: Factor[];
}

export interface Ranking {
  model: RankingModel;
  /** In rank order. */
  places: Place[];
  warnings: string[];
}
