import { z } from 'zod';
import { FAULT_TYPES } from '../faults/faults';

export const RANKING_MODELS = ['faultline', 'chaosrank'] as const;
export type RankingModel = (typeof RANKING_MODELS)[number];

export const confidenceSchema = z.enum(['low', 'medium', 'high']);
export type Confidence = z.infer<typeof confidenceSchema>;

/** One line of a place's breakdown. */
export const factorSchema = z.object({
  id: z.enum([
    'consequence',
    'likelihood',
    'uncertainty',
    'blast-radius',
    'fragility',
  ]),
  label: z.string(),
  /** From 0 to 1. Higher is riskier. */
  value: z.number(),
  /** What the value rests on, a sentence each. */
  details: z.array(z.string()),
});
export type Factor = z.infer<typeof factorSchema>;

/** A service's place in the ranking. Every score is from 0 to 1. */
export const placeSchema = z.object({
  /** Counts from 1 over the whole ranking, whatever the filter. */
  rank: z.number(),
  /** The service's id. */
  service: z.string(),
  entityRef: z.string().optional(),
  title: z.string().optional(),
  type: z.string().optional(),
  owner: z.string().optional(),
  system: z.string().optional(),
  risk: z.number(),
  /** In the `faultline` model, the consequence. */
  blastRadius: z.number(),
  /** In the `faultline` model, the likelihood. */
  fragility: z.number(),
  /** Where its entity's annotations say that it runs. */
  runsAt: z
    .object({
      namespace: z.string().optional(),
      selector: z.string().optional(),
      id: z.string().optional(),
      host: z.string().optional(),
    })
    .optional(),
  /** Absent where no fault can be aimed at it, as with a library. */
  suggestedFault: z.enum(FAULT_TYPES).optional(),
  /** Set where the suggested fault is on the edge to this dependency. */
  suggestedDependency: z.string().optional(),
  /** How well the suggested fault is founded. */
  confidence: confidenceSchema,
  /** Why it has this place, in a sentence. */
  reasoning: z.string(),
  breakdown: z.array(factorSchema),
});
export type Place = z.infer<typeof placeSchema>;

export interface Ranking {
  model: RankingModel;
  /** In rank order. */
  places: Place[];
  warnings: string[];
}
