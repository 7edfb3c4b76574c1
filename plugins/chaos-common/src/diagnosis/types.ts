export const SIGNAL_KINDS = ['metrics', 'logs', 'traces'] as const;
export type SignalKind = (typeof SIGNAL_KINDS)[number];

/** What one kind of signal added to a diagnosis. */
export interface Contribution {
  kind: SignalKind;
  /** How many series it gave. None means that it was absent. */
  series: number;
  /** How many of them changed. */
  changed: number;
  /** The time to detect with this kind alone. */
  seconds: number | null;
  /** Its share of the evidence against the first suspect, 0 to 1. */
  share: number;
}

export interface Detection {
  /** When the detector raised its alarm. Null if it never did. */
  detectedAt: string | null;
  /** Counted from the injection. */
  seconds: number | null;
  /** Alarms before the injection, which no fault explains. */
  falseAlarms: number;
  /** In the order in which they changed, counted from the injection. */
  anomalous: { service: string; seconds: number; signals: string[] }[];
  contributions: Contribution[];
}

export interface Suspect {
  service: string;
  /** Its share of all the evidence, 0 to 1. It is no probability. */
  score: number;
  /** The strongest first, a sentence each. */
  evidence: { kind: SignalKind; message: string }[];
}

export interface RootCause {
  /** The likeliest origin first. Made without knowledge of the target. */
  ranking: Suspect[];
  /** The target's place, from 1. For a fault on an edge, the better of its two ends. */
  targetRank: number | null;
  /** Null where nothing was detected. */
  pointedAtTarget: boolean | null;
  message: string;
}

/** How the failure spread over the services in reach. */
export interface Spread {
  /** `seconds` counts from the injection, and is null for a service that did not change. */
  nodes: { service: string; seconds: number | null }[];
  /** Dependent to dependency. `carried`: the dependency or the calls to it changed, and so did the dependent. */
  edges: { from: string; to: string; carried: boolean }[];
}

/**
 * - `alerted`: users were hurt, and an alert fired.
 * - `missed`: users were hurt for longer than the rules need, and none fired.
 * - `too-short`: users were hurt and none fired, but the rules need longer.
 * - `unharmed`: users were not hurt, so none was due.
 * - `unknown`: the alerts could not be read, or one that was firing before may have hidden it.
 */
export type AlertVerdict =
  | 'alerted'
  | 'missed'
  | 'too-short'
  | 'unharmed'
  | 'unknown';

export interface AuditedAlert {
  name: string;
  /** The service in reach that its labels name. */
  service: string;
  /** From the injection until it fired. Null if it was firing before, or never left pending. */
  seconds: number | null;
  /** `right`: its service was hurt. `false`: it was not. */
  judgement: 'right' | 'false' | 'already-firing' | 'pending';
  /** Whether Alertmanager was seen to hold it, silenced or not. Null without an Alertmanager. */
  reachedAlertmanager: boolean | null;
}

export interface ProposedRule {
  /** The service that it watches: the one where users were hurt. */
  service: string;
  name: string;
  /** One entry of a Prometheus rule group's `rules`. */
  yaml: string;
}

export interface AlertAudit {
  verdict: AlertVerdict;
  /** A sentence. */
  message: string;
  /** From the injection to the first alert that fired, and was not firing before. */
  secondsToFirstAlert: number | null;
  /** How long users were hurt. */
  harmSeconds: number;
  /** How long harm must last for the rules to fire. Null if there is no rule, or they could not be read. */
  neededSeconds: number | null;
  alerts: AuditedAlert[];
  /** `missing`: hurt, with no alert. `quiet`: neither hurt nor alerted. */
  services: {
    service: string;
    judgement: 'right' | 'false' | 'missing' | 'quiet';
  }[];
  /** Set when the verdict is `missed`. */
  proposedRule?: ProposedRule;
}

/** What the telemetry of a drill shows. A part is null where it could not be made, and the report's notes say why. */
export interface Diagnosis {
  detection: Detection | null;
  rootCause: RootCause | null;
  spread: Spread | null;
  /** Also null where the environment has no alerts to read. */
  alerts: AlertAudit | null;
}

/** The reply to `GET /drills/:id/export`: the text of each file of a folder that `faultline diagnose` reads. */
export interface DrillExport {
  files: Record<string, string>;
  /** The services whose log lines are left out, because the caller does not own them. */
  withheldLogs: string[];
}

/** The alerts of one name that concern a drill's reach. */
export interface AlertOutlook {
  name: string;
  services: string[];
  /** Why it is not silenced. */
  reason?: string;
}

/** What on-call would and would not hear of a drill. */
export interface SilencePreview {
  silenced: AlertOutlook[];
  paging: AlertOutlook[];
  /** How many rules read no series of the reach. */
  otherRules: number;
  /** The matchers of each silence. */
  silences: string[];
  /** What could not be found out, and what to do about it. */
  doubts: string[];
}
