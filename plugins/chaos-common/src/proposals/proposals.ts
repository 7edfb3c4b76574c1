import { z } from 'zod';
import { Check } from '../environments/types';
import { Experiment, MAX_SEED } from '../experiments/experiment';
import { IncidentSeverity } from '../topology/incidents';
import { EdgeStrength } from '../topology/types';
import { Cell } from '../coverage/coverage';

/** Each stage includes those before it. */
export const FUNNEL_STAGES = [
  'generated',
  'well-formed',
  'compliant',
  'accepted',
  'usable',
] as const;
export type FunnelStage = (typeof FUNNEL_STAGES)[number];

export interface Tokens {
  input: number;
  output: number;
}

/** How a fault becomes a symptom. */
export interface CausalChain {
  /** The fault's type. */
  fault: string;
  /** From the fault towards the users: what each dependent sees of its dependency. */
  steps: { dependency: string; dependent: string; effect: string }[];
  symptom: { service: string; description: string };
}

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

export interface Attempt {
  proposer: string;
  /** How far its draft got. Null if no reply came. */
  reached: FunnelStage | null;
  problems: string[];
  tokens: Tokens;
}

export interface Proposal {
  id: string;
  entityRef: string;
  question?: string;
  createdBy: string;
  createdAt: string;
  seed: number;
  /** Whose draft this is. */
  proposer: string;
  title: string;
  chain: CausalChain;
  /** Always within the constraints as they stood. */
  experiment: Experiment;
  attempts: Attempt[];
  tokens: Tokens;
  notes: string[];
  /** What pre-flight would refuse it for. Empty if it is usable. */
  blockers: Check[];
}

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
export interface ProposalList {
  /** The one that a new request would go to. */
  proposer: string;
  /** Whether a request sends anything out of the backend. */
  usesModel: boolean;
  items: Proposal[];
  /** Why the caller may not ask. */
  forbidden?: string;
}

/** The reply to `GET /funnel`. */
export interface Funnel {
  proposers: {
    proposer: string;
    unanswered: number;
    stages: Record<FunnelStage, number>;
  }[];
  tokens: { usedToday: number; perDay: number };
}
