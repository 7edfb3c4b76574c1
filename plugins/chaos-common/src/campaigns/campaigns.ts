import { GuardRule, Verdict } from '../drills/report';
import { Check } from '../environments/types';
import { Experiment } from '../experiments/experiment';
import { DrillFindingKind } from '../findings/findings';
import { Entropy } from '../coverage/coverage';
import { CampaignSource } from './campaignRequests';

export interface DetectionCounts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

export interface RunFinding {
  /** The same for every drill that shows this weakness. */
  key: string;
  kind: DrillFindingKind;
  title: string;
}

/** What a campaign keeps of a finished drill. Null is unknown. */
export interface RunMeasures {
  startedAt: string;
  endedAt: string;
  /** Whether it earned coverage. Only such a run has the figures from `errorRate` to `rootCauseRank`. */
  usable: boolean;
  /** The users', under chaos. */
  errorRate: number | null;
  p99Ms: number | null;
  secondsToRecover: number | null;
  secondsToDetect: number | null;
  secondsToAlert: number | null;
  detector: DetectionCounts | null;
  alerts: DetectionCounts | null;
  rootCauseRight: boolean | null;
  rootCauseRank: number | null;
  findings: RunFinding[];
  failedChecks: Check[];
  /** Set where a guard stopped it, with the time since the injection. */
  guard?: { rule: GuardRule; seconds: number };
  /** Why the fault showed nothing, if so. */
  noEffect?:
    | { cause: 'unnoticed' | 'not-landed' }
    | { cause: 'little-traffic'; requests: number; required: number };
}

export interface CampaignPlan {
  kind: 'campaign';
  source: CampaignSource['kind'];
  experiments: Experiment[];
  /** What was asked for, but cannot be run. */
  skipped: { service: string; reason: string }[];
}

export interface CampaignRun {
  /** From 1. */
  number: number;
  title: string;
  experiment: Experiment;
  state: 'waiting' | 'running' | 'done' | 'not-run';
  drillId?: string;
  verdict: Verdict | null;
  hypothesisHeld: boolean | null;
  summary?: string;
  /** Present once its drill has ended. */
  measures?: RunMeasures;
}

export interface DetectionScores extends DetectionCounts {
  /** The runs where it is known. */
  runs: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

export interface TimeSummary {
  /** The runs where it happened. */
  runs: number;
  median: number | null;
}

export interface CampaignSummary {
  verdicts: Record<Verdict, number>;
  usable: number;
  /** Of the usable runs, over the planned cells. */
  entropy: Entropy;
  plannedEntropy: Entropy;
  findings: (RunFinding & { service: string; runs: number[] })[];
  timeToDetect: TimeSummary;
  timeToAlert: TimeSummary;
  detector: DetectionScores;
  alerts: DetectionScores;
  /** Among the runs where something was detected. */
  rootCause: { runs: number; top1: number | null; top3: number | null };
}

export interface ConstraintSuggestion {
  cause: 'refused' | 'aborted-at-once' | 'no-effect';
  /** The key in the constraints. Absent where the remedy lies elsewhere. */
  path?: string;
  /** What to set it to, where the runs give a figure. */
  value?: number;
  message: string;
  runs: number[];
}

export interface CampaignHead {
  id: string;
  title: string;
  source: CampaignSource['kind'];
  environment: string;
  services: string[];
  /** `pausing` while the drill that was running at the pause goes on. */
  state: 'running' | 'pausing' | 'paused' | 'finished' | 'stopped';
  /** What it found or, until it ends, what it is doing. */
  status: string;
  startedBy: string;
  createdAt: string;
  endedAt: string | null;
  progress: { done: number; total: number };
}

export interface Campaign extends CampaignHead {
  runs: CampaignRun[];
  skipped: CampaignPlan['skipped'];
  /** Of the runs that have ended so far. */
  summary: CampaignSummary;
  suggestions: ConstraintSuggestion[];
}

/** The reply to `GET /campaigns`, newest first. */
export interface CampaignList {
  items: CampaignHead[];
  total: number;
}

/** The reply to `POST /campaign-previews`. */
export interface CampaignPreview {
  title: string;
  environment: string;
  runs: Pick<CampaignRun, 'number' | 'title' | 'experiment'>[];
  skipped: CampaignPlan['skipped'];
  /** The faults' durations together. Baselines and recoveries come on top. */
  faultSeconds: number;
  /** Why the caller may not start it. */
  forbidden?: string;
}
