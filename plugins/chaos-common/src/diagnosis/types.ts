import { z } from 'zod';

export const SIGNAL_KINDS = ['metrics', 'logs', 'traces'] as const;
export type SignalKind = (typeof SIGNAL_KINDS)[number];

/** What one kind of signal added to a diagnosis. */
export const contributionSchema = z.object({
  kind: z.enum(SIGNAL_KINDS),
  /** How many series it gave. None means that it was absent. */
  series: z.number(),
  /** How many of them changed. */
  changed: z.number(),
  /** The time to detect with this kind alone. */
  seconds: z.number().nullable(),
  /** Its share of the evidence against the first suspect, 0 to 1. */
  share: z.number(),
});
export type Contribution = z.infer<typeof contributionSchema>;

export const detectionSchema = z.object({
  /** When the detector raised its alarm. Null if it never did. */
  detectedAt: z.string().nullable(),
  /** Counted from the injection. */
  seconds: z.number().nullable(),
  /** Alarms before the injection, which no fault explains. */
  falseAlarms: z.number(),
  /** In the order in which they changed, counted from the injection. */
  anomalous: z.array(
    z.object({
      service: z.string(),
      seconds: z.number(),
      signals: z.array(z.string()),
    }),
  ),
  contributions: z.array(contributionSchema),
});
export type Detection = z.infer<typeof detectionSchema>;

export const suspectSchema = z.object({
  service: z.string(),
  /** Its share of all the evidence, 0 to 1. It is no probability. */
  score: z.number(),
  /** The strongest first, a sentence each. */
  evidence: z.array(
    z.object({ kind: z.enum(SIGNAL_KINDS), message: z.string() }),
  ),
});
export type Suspect = z.infer<typeof suspectSchema>;

export const rootCauseSchema = z.object({
  /** The likeliest origin first. Made without knowledge of the target. */
  ranking: z.array(suspectSchema),
  /** The target's place, from 1. For a fault on an edge, the better of its two ends. */
  targetRank: z.number().nullable(),
  /** Null where nothing was detected. */
  pointedAtTarget: z.boolean().nullable(),
  message: z.string(),
});
export type RootCause = z.infer<typeof rootCauseSchema>;

/** How the failure spread over the services in reach. */
export const spreadSchema = z.object({
  /** `seconds` counts from the injection, and is null for a service that did not change. */
  nodes: z.array(
    z.object({ service: z.string(), seconds: z.number().nullable() }),
  ),
  /** Dependent to dependency. `carried`: the dependency or the calls to it changed, and so did the dependent. */
  edges: z.array(
    z.object({ from: z.string(), to: z.string(), carried: z.boolean() }),
  ),
});
export type Spread = z.infer<typeof spreadSchema>;

/**
 * - `alerted`: users were hurt, and an alert fired.
 * - `missed`: users were hurt for longer than the rules need, and none fired.
 * - `too-short`: users were hurt and none fired, but the rules need longer.
 * - `unharmed`: users were not hurt, so none was due.
 * - `unknown`: the alerts could not be read, or one that was firing before may have hidden it.
 */
export const alertVerdictSchema = z.enum([
  'alerted',
  'missed',
  'too-short',
  'unharmed',
  'unknown',
]);
export type AlertVerdict = z.infer<typeof alertVerdictSchema>;

export const auditedAlertSchema = z.object({
  name: z.string(),
  /** The service in reach that its labels name. */
  service: z.string(),
  /** From the injection until it fired. Null if it was firing before, or never left pending. */
  seconds: z.number().nullable(),
  /** `right`: its service was hurt. `false`: it was not. */
  judgement: z.enum(['right', 'false', 'already-firing', 'pending']),
  /** Whether Alertmanager was seen to hold it, silenced or not. Null without an Alertmanager. */
  reachedAlertmanager: z.boolean().nullable(),
});
export type AuditedAlert = z.infer<typeof auditedAlertSchema>;

/** What a rule computes, in terms of a service's readings. */
const ruleConditionSchema = z.object({
  figure: z.enum(['errorRate', 'p95Ms', 'p99Ms', 'absent']),
  /** The figure must be over it. */
  threshold: z.number(),
  windowSeconds: z.number(),
  forSeconds: z.number(),
  /** How often it is evaluated. */
  intervalSeconds: z.number().positive(),
});
export type RuleCondition = z.infer<typeof ruleConditionSchema>;

export const proposedRuleSchema = z.object({
  /** The service that it watches: the one where users were hurt. */
  service: z.string(),
  name: z.string(),
  /** One entry of a Prometheus rule group's `rules`. */
  yaml: z.string(),
  /** Without it, the rule cannot be replayed. Set only if it reads the series that the drill read. */
  condition: ruleConditionSchema.optional(),
  /** Set by Faultline: whether, in a replay, it fired under the fault and was silent in the baseline. */
  proven: z.boolean().optional(),
});
export type ProposedRule = z.infer<typeof proposedRuleSchema>;

export const alertAuditSchema = z.object({
  verdict: alertVerdictSchema,
  /** A sentence, and another on the replay of a proposed rule. */
  message: z.string(),
  /** From the injection to the first alert that fired, and was not firing before. */
  secondsToFirstAlert: z.number().nullable(),
  /** How long users were hurt. */
  harmSeconds: z.number(),
  /** How long harm must last for the rules to fire. Null if there is no rule, or they could not be read. */
  neededSeconds: z.number().nullable(),
  alerts: z.array(auditedAlertSchema),
  /** `missing`: hurt, with no alert. `quiet`: neither hurt nor alerted. */
  services: z.array(
    z.object({
      service: z.string(),
      judgement: z.enum(['right', 'false', 'missing', 'quiet']),
    }),
  ),
  /** Set when the verdict is `missed`. */
  proposedRule: proposedRuleSchema.optional(),
});
export type AlertAudit = z.infer<typeof alertAuditSchema>;

/** What the telemetry of a drill shows. A part is null where it could not be made, and the report's notes say why. */
export const diagnosisSchema = z.object({
  detection: detectionSchema.nullable(),
  rootCause: rootCauseSchema.nullable(),
  spread: spreadSchema.nullable(),
  /** Also null where the environment has no alerts to read. */
  alerts: alertAuditSchema.nullable(),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;

/** The reply to `GET /drills/:id/export`: the text of each file of a folder that `faultline diagnose` reads. */
export const drillExportSchema = z.object({
  files: z.record(z.string(), z.string()),
  /** The services whose log lines are left out, because the caller does not own them. */
  withheldLogs: z.array(z.string()),
});
export type DrillExport = z.infer<typeof drillExportSchema>;

/** The alerts of one name that concern a drill's reach. */
export const alertOutlookSchema = z.object({
  name: z.string(),
  services: z.array(z.string()),
  /** Why it is not silenced. */
  reason: z.string().optional(),
});
export type AlertOutlook = z.infer<typeof alertOutlookSchema>;

/** What on-call would and would not hear of a drill. */
export const silencePreviewSchema = z.object({
  silenced: z.array(alertOutlookSchema),
  paging: z.array(alertOutlookSchema),
  /** How many rules read no series of the reach. */
  otherRules: z.number(),
  /** The matchers of each silence. */
  silences: z.array(z.string()),
  /** What could not be found out, and what to do about it. */
  doubts: z.array(z.string()),
  /** Why no silence can be set now. Every alert then pages. */
  failure: z.string().optional(),
});
export type SilencePreview = z.infer<typeof silencePreviewSchema>;
