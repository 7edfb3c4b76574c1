import { z } from 'zod';
import { Cell } from '../coverage/coverage';
import { checkSchema } from '../environments/types';
import { experimentSchema, MAX_SEED } from '../experiments/experiment';
import { IncidentSeverity } from '../topology/incidents';
import { EdgeStrength } from '../topology/types';

/** Each stage includes those before it. */
export const FUNNEL_STAGES = [
  'generated',
  'well-formed',
  'compliant',
  'accepted',
  'usable',
] as const;
export type FunnelStage = (typeof FUNNEL_STAGES)[number];

export const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;

/** How a fault becomes a symptom. */
export const causalChainSchema = z.object({
  /** The fault's type. */
  fault: z.string(),
  /** From the fault towards the users: what each dependent sees of its dependency. */
  steps: z.array(
    z.object({
      dependency: z.string(),
      dependent: z.string(),
      effect: z.string(),
    }),
  ),
  symptom: z.object({ service: z.string(), description: z.string() }),
});
export type CausalChain = z.infer<typeof causalChainSchema>;

/** All that a proposer learns of the organisation. Its size does not depend on the catalog's. */
export interface Briefing {
  service: {
    id: string;
    title?: string;
    type?: string;
    tags: string[];
    /** Absent where it is unknown. */
    replicas?: number;
  };
  /** Why the ranking gives it its place. */
  risk?: string;
  edges: {
    dependent: string;
    dependency: string;
    async: boolean;
    strength: EdgeStrength;
  }[];
  incidents: { at: string; type: string; severity: IncidentSeverity }[];
  findings: string[];
  drills: { at: string; title: string; verdict: string }[];
  /** The faults that can be run, each with its targets: a dependency, or null for the service. */
  faults: Record<string, (string | null)[]>;
  /** The cell to fill, unless there is a question. */
  cell?: Cell;
}

export const attemptSchema = z.object({
  proposer: z.string(),
  /** How far its draft got. Null if no reply came. */
  reached: z.enum(FUNNEL_STAGES).nullable(),
  problems: z.array(z.string()),
  tokens: tokensSchema,
});
export type Attempt = z.infer<typeof attemptSchema>;

export const proposalSchema = z.object({
  id: z.string(),
  entityRef: z.string(),
  question: z.string().optional(),
  createdBy: z.string(),
  createdAt: z.string(),
  seed: z.number(),
  /** Whose draft this is. */
  proposer: z.string(),
  title: z.string(),
  chain: causalChainSchema,
  /** Always within the constraints as they stood. */
  experiment: experimentSchema,
  attempts: z.array(attemptSchema),
  tokens: tokensSchema,
  notes: z.array(z.string()),
  /** What pre-flight would refuse it for. Empty if it is usable. */
  blockers: z.array(checkSchema),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const seedSchema = z.int().min(0).max(MAX_SEED);

/** The body of `POST /proposals`. Without a question, the service's next planned cell is filled. */
export const proposalRequestSchema = z.strictObject({
  entityRef: z.string().min(1).max(300),
  question: z.string().trim().min(1).max(500).optional(),
  environment: z.string().max(253).optional(),
  seed: seedSchema.optional(),
});
export type ProposalRequest = z.infer<typeof proposalRequestSchema>;

/** The reply to `GET /proposals?entityRef=…`, newest first. */
export const proposalListSchema = z.object({
  /** The one that a new request would go to. */
  proposer: z.string(),
  /** Whether a request sends anything out of the backend. */
  usesModel: z.boolean(),
  items: z.array(proposalSchema),
  /** Why the caller may not ask. */
  forbidden: z.string().optional(),
});
export type ProposalList = z.infer<typeof proposalListSchema>;

/** The reply to `GET /funnel`. */
export const funnelSchema = z.object({
  proposers: z.array(
    z.object({
      proposer: z.string(),
      unanswered: z.number(),
      stages: z.record(z.enum(FUNNEL_STAGES), z.number()),
    }),
  ),
  tokens: z.object({ usedToday: z.number(), perDay: z.number() }),
});
export type Funnel = z.infer<typeof funnelSchema>;
