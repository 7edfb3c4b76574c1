import { EdgeStrength } from '../topology/types';
import { EdgeTest } from '../edges/edgeTests';
import { Finding } from './findings';

/** The latest pass of one fault on one target. */
export interface Pass {
  drillId: string;
  dependency?: string;
  environment: string;
  faultType: string;
  at: string;
  /** Why it no longer counts, as a clause. */
  stale?: string;
}

/** An edge, with the drill on which its strength rests or, while it is untested, the latest one. */
export interface TestedEdge {
  dependent: string;
  dependency: string;
  /** Of the service at the other end. */
  entityRef?: string;
  strength: EdgeStrength;
  test?: EdgeTest & {
    drillId: string;
    /** The drilled entity, under which the report is. */
    entityRef?: string;
    faultType: string;
    environment: string;
    at: string;
  };
}

export interface ResilienceScore {
  /** From 0 to 100. */
  value: number;
  /** What it rests on, a sentence each. */
  details: string[];
}

/** The reply to `GET /gate?entityRef=…&environment=…`. */
export interface Gate {
  entityRef: string;
  passed: boolean;
  /** Why not, a sentence each. */
  reasons: string[];
  /** The newest one that is fresh. */
  pass: Pass | null;
  openFindings: Pick<Finding, 'id' | 'title' | 'environment' | 'remedy'>[];
}

/** The reply to `GET /resilience?entityRef=…`. */
export interface Resilience {
  service: string;
  score: ResilienceScore;
  gate: Gate;
  /** Newest first. */
  passes: Pass[];
  edges: TestedEdge[];
  /** Why the caller may not rerun, accept or start a series. */
  forbidden?: string;
}
