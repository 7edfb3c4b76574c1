import { SilencePreview } from '../diagnosis/types';
import { z } from 'zod';
import { Check } from '../environments/types';
import {
  Experiment,
  experimentSchema,
  RateProfile,
} from '../experiments/experiment';
import { FAULT_TYPES } from '../faults/faults';
import { SignalDiscovery } from '../signals/discovery';
import { Reading } from '../signals/types';
import { DrillSummary, ReachMember } from './report';

/** The exact manifest or request that injects a fault. It holds no secret. */
export interface FaultManifest {
  format: 'yaml' | 'json' | 'text';
  fileName: string;
  text: string;
  /** How to apply it without the portal. */
  usage: string;
}

/** A workload's rates while the fault is live. */
export interface RateSeries {
  profile: RateProfile;
  /** `flat` is a steady workload without a seed. */
  sampler: 'timevae' | 'parametric' | 'flat';
  /** One rate per second. */
  rps: number[];
  /** Why the model was not used. */
  fallback?: string;
}

/** A workload as a script for another load tool. It holds no secret. */
export interface LoadScript {
  tool: 'locust' | 'k6';
  fileName: string;
  text: string;
}

export interface WorkloadPreview extends RateSeries {
  /** The profiles that the constraints allow. */
  profiles: RateProfile[];
  scripts: LoadScript[];
}

/** The reply to `POST /previews` with `{ experiment }`. */
export interface DrillPreview {
  title: string;
  experiment: Experiment;
  runner?: string;
  /** The drill would be refused if any has failed. */
  checks: Check[];
  /** The replicas that would be hit, out of how many. With `unknown`, these count addresses. */
  replicas: { affected: string[]; total: number; unknown?: boolean };
  reach: (ReachMember & { live: Reading | null })[];
  /** What healthy means, a sentence each. */
  hypothesis: string[];
  /** What will stop the drill, a sentence each. */
  guards: string[];
  /** What the environment's source has for the services in reach, where it tells. */
  signals?: SignalDiscovery;
  manifest?: FaultManifest;
  /** Absent where the drill sends no load. */
  workload?: WorkloadPreview;
  /** Absent where the environment has no Alertmanager. */
  alerts?: SilencePreview;
  notes: string[];
  /** Baseline, fault and the shortest recovery. */
  estimatedSeconds: number;
  /** Drills with an overlapping reach, behind which this one would wait. */
  waitsFor: DrillSummary[];
}

/** The optional body of a stop, a Stop all, its lifting, and the release of a lock. */
export const reasonSchema = z.strictObject({
  reason: z.string().max(500).optional(),
});

/** The body of `POST /drills`: an experiment, or an entity whose offered one is run. */
/** What a pipeline has deployed, such as a commit or an image's digest. */
export const revisionSchema = z.string().trim().min(1).max(300);
const startSchema = reasonSchema.extend({
  revision: revisionSchema.optional(),
});
export const startExperimentSchema = startSchema.extend({
  experiment: experimentSchema,
});
export const startOfferSchema = startSchema.extend({
  entityRef: z.string().min(1).max(300),
  faultType: z.enum(FAULT_TYPES).optional(),
  dependency: z.string().max(253).optional(),
  environment: z.string().max(253).optional(),
});
export type StartDrillRequest =
  | z.input<typeof startExperimentSchema>
  | z.input<typeof startOfferSchema>;

/** The reply to `GET /drills`, newest first. */
export interface DrillList {
  items: DrillSummary[];
  total: number;
}

export interface Halt {
  by: string;
  at: string;
  reason?: string;
}

/** A target on which no drill runs, because an earlier fault may still be there. */
export interface TargetLock {
  drillId: string;
  service: string;
  entityRef: string;
  environment: string;
  since: string;
  message: string;
  remedy: string;
}

/** The reply to `GET /safety`. */
export interface SafetyStatus {
  /** Set while Stop all is in force. */
  halt: Halt | null;
  locks: TargetLock[];
  /** Whether the caller may lift Stop all and release locks. */
  mayAdminister: boolean;
}
