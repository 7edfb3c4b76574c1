import { Diagnosis } from '../diagnosis/types';
import { Check } from '../environments/types';
import { Experiment } from '../experiments/experiment';
import { Comparison } from './comparison';
import { EdgeTest } from '../edges/edgeTests';
import { LatencyRange, RouteCount } from '../signals/counts';
import { SignalDiscovery } from '../signals/discovery';
import { Reading } from '../signals/types';

export type Stage =
  | 'queued'
  | 'preflight'
  | 'baseline'
  | 'inject'
  | 'recovery'
  | 'done';
export type Verdict =
  | 'passed'
  | 'failed'
  | 'aborted'
  | 'inconclusive'
  | 'refused';
export type Cleanup = 'not-needed' | 'confirmed' | 'unconfirmed';

/** `absent` covers both a fault that has ended and one that never began. */
export type FaultStatus = 'absent' | 'pending' | 'active';

/** Everything measured at one moment of a drill. Null is missing data. */
export interface Sample {
  /** Counts from 1 within a drill. */
  sequence: number;
  at: string;
  stage: Stage;
  /** What the drill's own load saw over the last few seconds: the users' view. */
  load: Reading | null;
  /** By service id. */
  services: Record<string, Reading | null>;
  /** Calls across the faulted path, as their callers saw them. */
  path: Reading | null;
  replicas: { ready: number; desired: number; restarts: number } | null;
  fault: { status: FaultStatus; affectedReplicas: string[] } | null;
}

export type GuardRule =
  | 'error-budget'
  | 'replicas'
  | 'latency'
  | 'objective'
  | 'signals-dark'
  | 'max-duration';

export interface StopReason {
  kind:
    | 'guard'
    | 'person'
    | 'stop-all'
    | 'schedule'
    | 'shutdown'
    | 'interrupted'
    | 'error';
  rule?: GuardRule;
  /** A sentence. */
  message: string;
  /** The user or service principal that asked. */
  by?: string;
  at: string;
  /** The sample that tripped the guard. */
  sample?: Sample;
}

/** Traffic over one stage. */
export interface Measurement {
  requests: number;
  requestRate: number;
  successRate: number | null;
  p95Ms: number | null;
  p99Ms: number | null;
  queueLag?: number | null;
  failures?: number;
  /** Requests whose status could not be read. The success rate is of the others. */
  unknown?: number;
  meanMs?: number;
  /** Set where the percentiles are estimates from a histogram. */
  p95Range?: LatencyRange;
  p99Range?: LatencyRange;
  /**
   * The span over which a source's counters were read, where that is not the stage. Under chaos it
   * is wider: its failures count against the share of its requests that fell within the fault.
   */
  countedOver?: { start: string; end: string };
}

/** One route under chaos. */
export interface RouteResult extends RouteCount {
  /** A service's id, or `users`. */
  subject: string;
  state: 'held' | 'failed' | 'too-few' | 'failing-before';
}

/** Users' requests in one stretch of the drill. The stretches of the fault add up to `underChaos.users`. */
export interface TimelinePoint {
  start: string;
  end: string;
  underChaos: boolean;
  requests: number;
  failures: number;
  p95Ms: number | null;
  p99Ms: number | null;
}

/** What a verdict speaks for. */
export interface VerdictCoverage {
  /** Whose requests were judged. */
  traffic: 'own-load' | 'own-load-and-others' | 'existing';
  /** The judged services whose real traffic was read. */
  read: string[];
  /** The judged services whose real traffic was not. */
  unread: string[];
  /** What else it does not speak for, a sentence each. */
  limits: string[];
}

export interface StageMeasurements {
  start: string;
  end: string;
  /** The drill's own load or, without one, the entry points. */
  users: Measurement | null;
  path: Measurement | null;
  services: Record<string, Measurement | null>;
}

export interface Injection {
  runner: string;
  replicas: string[];
  start: string;
  /** When the fault was seen to be gone. */
  end: string | null;
  /** Whether the evidence shows that the fault landed. */
  proven: boolean;
  evidence: { source: 'runner' | 'path'; landed: boolean; message: string }[];
}

/** An observed figure beside its bound. */
export interface Bound {
  kind: 'hypothesis' | 'blast-radius';
  /** A service's id, or `users`. */
  subject: string;
  /** Such as "Success rate". */
  label: string;
  unit: 'share' | 'ms' | 'count' | 'seconds';
  limit: number;
  direction: 'at-least' | 'at-most';
  observed: number;
  held: boolean;
  /** Set where `observed` is the edge of a histogram's bucket. */
  observedIs?: 'over' | 'at-most';
  /** Set where the bound is on one route. */
  route?: string;
  /** The counts behind an observed share, and the seconds that they span. */
  counts?: { requests: number; failures: number; seconds: number };
}

export type ReachRole = 'target' | 'caller' | 'entry-point' | 'dependency';

export interface ReachMember {
  service: string;
  entityRef?: string;
  owner?: string;
  role: ReachRole;
}

export interface DrillSummary {
  id: string;
  /** Such as "Cut checkout off from payment". */
  title: string;
  entityRef: string;
  service: string;
  environment: string;
  stage: Stage;
  /** Null until the drill ends. */
  verdict: Verdict | null;
  hypothesisHeld: boolean | null;
  /** While a fault may be live, `unconfirmed`. It only locks the target once the stage is `done`. */
  cleanup: Cleanup;
  /** What happened and whether everything is clean or, while it runs, what it is doing. */
  summary: string;
  startedBy: string;
  createdAt: string;
  endedAt: string | null;
}

export interface DrillReport extends DrillSummary {
  experiment: Experiment;
  /** Why it was started, in its starter's words. */
  reason?: string;
  stageStartedAt: string;
  /** When the stage is planned to end, or for recovery will end at the latest. */
  stageEndsAt: string | null;
  stopRequested: boolean;
  stopReason: StopReason | null;
  preflight: Check[];
  injection: Injection | null;
  baseline: StageMeasurements | null;
  underChaos: StageMeasurements | null;
  /** Whether enough requests met the fault to tell the hypothesis from its opposite. */
  traffic: {
    requests: number;
    required: number;
    enough: boolean;
    message: string;
    /** Set where nothing counts the calls that the fault was to meet. */
    missingSignal?: string;
  } | null;
  /** What was found for each service in reach, as the baseline confirmed it. */
  signals?: SignalDiscovery;
  /** Those that failed first, and then the busiest: at most 100. */
  routes?: RouteResult[];
  timeline?: TimelinePoint[];
  coverage?: VerdictCoverage;
  recovery: {
    recovered: boolean;
    seconds: number | null;
    outstanding: string[];
    /** Whether all that is outstanding is missing data. */
    onlyMissing?: boolean;
  } | null;
  /** With `unconfirmed` cleanup: what may be left, and how to remove it. */
  outstanding: { message: string; remedy: string } | null;
  bounds: Bound[];
  /** The users' change from the baseline, in percent. Positive is worse. */
  degradation: {
    successRate: number | null;
    p95: number | null;
    p99: number | null;
    throughput: number | null;
  } | null;
  reach: (ReachMember & {
    state: 'healthy' | 'degraded' | 'no-traffic' | 'unknown';
  })[];
  /** Present once a drill that injected has ended, unless a shutdown or Stop all cut it short. */
  diagnosis?: Diagnosis;
  /** What it showed of its edge, or of the edges into its service. */
  edges?: EdgeTest[];
  /** Present once it has ended, if the same experiment passed or failed before. */
  comparison?: Comparison;
  recommendations: string[];
  /** Things that a reader should know, such as a silence that could not be set. */
  notes: string[];
}

/** What a finished drill proved, for the ranking. Drills that proved nothing give none. */
export interface DrillEvidence {
  drillId: string;
  service: string;
  dependency?: string;
  environment: string;
  /** The basic fault, also where a scenario named it. */
  faultType: string;
  /** Whether the fault covered every replica, so that redundancy cannot have hidden it. */
  allReplicas: boolean;
  /** The experiment's bound on replicas, such as `1 replica`. */
  replicaBound?: string;
  hypothesisHeld: boolean;
  at: string;
  edges?: EdgeTest[];
  /** How strong a graded fault was, such as its milliseconds of latency. */
  intensity?: number;
  /** Of the service's workload. */
  revision?: string;
  /** What the pipeline that started the drill said was deployed. */
  pipelineRevision?: string;
  /** The service's edges in both directions. */
  neighbourhood?: string[];
  /** Set on a pass once the workload or its edges have changed. */
  outdated?: boolean;
}
