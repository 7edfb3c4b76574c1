import { z } from 'zod';
import { Experiment } from '../experiments/experiment';
import { Facet } from '../ranking/api';

export type DrillFindingKind =
  | 'broken-hypothesis'
  | 'no-recovery'
  | 'missed-alert';
export type StaticFindingKind =
  | 'one-replica'
  | 'no-probes'
  | 'no-limits'
  | 'no-budget';
export type FindingKind = DrillFindingKind | StaticFindingKind;

export const FINDING_STATUSES = ['open', 'accepted', 'closed'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

export const MAX_ACCEPTED_DAYS = 366;

/** A weakness as one drill or one static check showed it. */
export interface Observation {
  title: string;
  /** A sentence each. */
  evidence: string[];
  /** The steps to take, in order. */
  remedy: string[];
  /** Such as a proposed alerting rule. */
  yaml?: string;
  /** Absent where a static check found it. */
  drill?: {
    id: string;
    title: string;
    experiment: Experiment;
    allReplicas: boolean;
  };
}

export interface Acceptance {
  by: string;
  at: string;
  until: string;
  reason: string;
}

/** A weakness of one service in one environment, however often it has been seen. */
export interface Finding extends Observation {
  id: string;
  kind: FindingKind;
  status: FindingStatus;
  service: string;
  dependency?: string;
  entityRef: string;
  owner?: string;
  environment: string;
  openedAt: string;
  lastSeenAt: string;
  /** The drills that showed it since it was opened. A static check counts once. */
  timesSeen: number;
  /** It stays after it has run out, when the finding is open again. */
  acceptance?: Acceptance;
  closure?: { at: string; message: string; drillId?: string };
  /** Opens a prefilled issue in the entity's tracker. */
  issueUrl?: string;
}

/** The query of `GET /findings`, beside `entityRef`. */
export const findingQuerySchema = z.object({
  owner: z.string().max(300).optional(),
  status: z.enum(FINDING_STATUSES).optional(),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(200).default(25),
});
export type FindingQuery = Partial<z.infer<typeof findingQuerySchema>> & {
  entityRef?: string;
};

/** Those from drills first, and then the newest first. */
export interface FindingList {
  items: Finding[];
  total: number;
  /** Whatever the filter by status. */
  counts: Record<FindingStatus, number>;
  /** The owners that have findings of this status, whatever the filter by owner. */
  owners: Facet[];
}

/** The body of `POST /findings/:id/accept`. It lasts to the end of that day in UTC. */
export const acceptRequestSchema = z.strictObject({
  until: z.iso.date({ error: 'must be a date, such as 2027-03-31' }),
  reason: z
    .string({ error: 'must say why the risk is accepted' })
    .trim()
    .min(1, 'must say why the risk is accepted')
    .max(500),
});
export type AcceptRequest = z.infer<typeof acceptRequestSchema>;
