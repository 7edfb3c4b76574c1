import { ReplicaBound } from '../experiments/experiment';
import { FaultType } from '../faults/faults';

/** One allowed number, or bounds with the value that generated experiments usually take. */
export type Range = number | { min?: number; max?: number; default?: number };

/** A team's tighter bounds for one service. What it leaves out stays as the platform team set it. */
export interface Narrowing {
  environments?: string[];
  namespaces?: string[];
  faults?: Partial<Record<FaultType, Record<string, Range>>>;
  workloads?: { profiles?: string[]; maxRps?: number; allowWrites?: boolean };
  blastRadius?: {
    replicas?: ReplicaBound;
    maxDurationSeconds?: number;
    maxErrorRate?: number;
  };
}

/** The platform team's constraints, with nothing left to a default. */
export interface PlatformLimits {
  environments: string[];
  faults: Partial<
    Record<FaultType, Record<string, { min: number; max: number }>>
  >;
  workloads: Required<NonNullable<Narrowing['workloads']>>;
  blastRadius: Required<NonNullable<Narrowing['blastRadius']>>;
}

/** The reply to `GET` and `PUT /constraints?entityRef=…`. */
export interface ServiceConstraints {
  platform: PlatformLimits;
  narrowing: Narrowing;
  /** A `PUT` gives the revision that it read, so that it cannot undo a change that it never saw. */
  revision: number;
  updatedBy?: string;
  updatedAt?: string;
  /** Why the caller may not change it. */
  forbidden?: string;
}

/** The body of `PUT /constraints?entityRef=…`. */
export type NarrowingChange = Pick<
  ServiceConstraints,
  'narrowing' | 'revision'
>;
