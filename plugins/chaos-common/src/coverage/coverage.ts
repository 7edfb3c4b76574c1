import { Experiment, RateProfile } from '../experiments/experiment';
import { FaultType } from '../faults/faults';

/** One combination of service, fault and workload profile. */
export interface Cell {
  service: string;
  fault: FaultType;
  profile: RateProfile;
}

/** How evenly drills are spread over the cells. */
export interface Entropy {
  /** −Σ p log₂ p, where p is a cell's share of the drills. */
  bits: number;
  /** With every cell drilled equally often. */
  maxBits: number;
  cells: number;
  coveredCells: number;
  drills: number;
}

export interface CoverageRow {
  service: string;
  entityRef: string;
  risk: number;
  /** Only the cells that apply to the service and that its constraints allow. */
  cells: (Omit<Cell, 'service'> & { drills: number; lastPassed?: boolean })[];
}

export type CoverageQuery = {
  owner?: string;
  system?: string;
  entityRef?: string;
  /** Only drills there count, and a plan is made for it. */
  environment?: string;
};

export type PlanQuery = CoverageQuery & { count: number; seed: number };

/** The reply to `GET /coverage`. */
export interface Coverage {
  entropy: Entropy;
  /** The riskiest first. */
  rows: CoverageRow[];
  /** Less risky services that match the filter, beyond the limit on rows. */
  servicesLeftOut: number;
}

export interface PlannedExperiment {
  cell: Cell;
  entityRef: string;
  title: string;
  /** Why it comes next. */
  reason: string;
  experiment: Experiment;
}

/** The reply to `GET /plan`. */
export interface Plan {
  seed: number;
  items: PlannedExperiment[];
  /** Services that came up, but cannot be drilled now. */
  skipped: { service: string; reason: string }[];
}
