export { ANNOTATIONS, KUBERNETES_ANNOTATIONS, LABELS } from './annotations';
export {
  requestOf,
  type RouteArguments,
  type RouteReply,
  type RouteRequest,
} from './api/requestOf';
export { type ApiRoute } from './api/route';
export {
  API,
  type ApiSubject,
  type RouteName,
  type RoutePart,
  ROUTES,
} from './api/routes';
export {
  constraintsDocumentSchema,
  type Objective,
  objectiveSchema,
} from './constraints/document';
export {
  type Bounds,
  FAULT_PARAMETERS,
  type FaultRanges,
} from './constraints/faultsSchema';
export {
  type NarrowingChange,
  narrowingChangeSchema,
} from './constraints/narrowingChange';
export { entityRefSchema, groupRefSchema } from './topology/references';
export {
  CAMPAIGN_MEASURES,
  type CampaignComparison,
  type CampaignMeasure,
  type EffectSize,
  type Estimate,
  type MeasureComparison,
  type SampleTest,
} from './campaigns/campaignComparison';
export {
  campaignComparisonQuerySchema,
  type CampaignQuery,
  campaignQuerySchema,
  type CampaignSource,
  MAX_CAMPAIGN_REPEATS,
  MAX_CAMPAIGN_RUNS,
  MAX_CAMPAIGN_SERVICES,
  type StartCampaignRequest,
  startCampaignSchema,
} from './campaigns/campaignRequests';
export {
  type Campaign,
  type CampaignHead,
  type CampaignList,
  type CampaignPlan,
  type CampaignPreview,
  type CampaignRun,
  type CampaignSummary,
  type ConstraintSuggestion,
  type DetectionCounts,
  type DetectionScores,
  type RunFinding,
  type RunMeasures,
  type TimeSummary,
} from './campaigns/campaigns';
export {
  type AlertEpisode,
  type AlertRecord,
  type AlertRule,
  type HarmKind,
} from './diagnosis/alertRecord';
export {
  type AlertAudit,
  type AlertOutlook,
  type AlertVerdict,
  type AuditedAlert,
  type Contribution,
  type Detection,
  type Diagnosis,
  diagnosisSchema,
  type DrillExport,
  drillExportSchema,
  type ProposedRule,
  type RuleCondition,
  type RootCause,
  SIGNAL_KINDS,
  type SignalKind,
  type SilencePreview,
  type Spread,
  type Suspect,
} from './diagnosis/types';
export {
  type DrillList,
  type DrillPreview,
  type DrillQuery,
  type FaultManifest,
  type Halt,
  haltSchema,
  type LoadChoices,
  loadChoicesSchema,
  type LoadScript,
  type RateSeries,
  reasonSchema,
  revisionSchema,
  type SafetyStatus,
  type StartDrillRequest,
  type StartSweepRequest,
  startSweepSchema,
  startExperimentSchema,
  startOfferSchema,
  type TargetLock,
  type WorkloadPreview,
} from './drills/api';
export {
  type Bound,
  boundSchema,
  type Cleanup,
  type DrillEvidence,
  drillEvidenceSchema,
  type DrillReport,
  drillReportSchema,
  type DrillSummary,
  drillSummarySchema,
  type FaultStatus,
  type GuardRule,
  type Injection,
  injectionSchema,
  type Measurement,
  type ReachMember,
  reachMemberSchema,
  type ReachRole,
  type RouteResult,
  type Sample,
  sampleSchema,
  type Stage,
  type StageMeasurements,
  stageMeasurementsSchema,
  stageSchema,
  type StopReason,
  stopReasonSchema,
  type TimelinePoint,
  type Verdict,
  type VerdictCoverage,
  verdictSchema,
  type StepReport,
  stepReportSchema,
  type StepSample,
} from './drills/report';
export { looksLikeProduction } from './environments/looksLikeProduction';
export {
  type Check,
  checkSchema,
  type Deployment,
  type Replica,
} from './environments/types';
export {
  type DefinedWorkload,
  definedWorkloadSchema,
  type Definition,
} from './environments/definition';
export {
  type BlastRadius,
  blastRadiusSchema,
  type Experiment,
  type ExperimentInput,
  experimentSchema,
  type ExperimentStep,
  experimentStepSchema,
  type Hypothesis,
  hypothesisSchema,
  MAX_RPS,
  MAX_SEED,
  MAX_STEPS,
  RATE_PROFILES,
  type RateProfile,
  type ReplicaBound,
  replicaBoundSchema,
  type Workload,
  workloadSchema,
} from './experiments/experiment';
export {
  MAX_REQUESTS,
  CREDENTIAL_NAME,
  mixSchema,
  REQUEST_METHODS,
  requestSchema,
  type WorkloadRequest,
} from './experiments/requests';
export {
  type LoadFeature,
  type LoadPlan,
  type PlannedRequest,
} from './experiments/loadPlan';
export { readRecording } from './recordings/readRecording';
export { type MixOptions, type RecordedMix } from './recordings/toMix';
export {
  endOfStep,
  experimentOfStep,
  hasSeveralSteps,
  overlap,
  spanOf,
  type Step,
  stepsOf,
  targetsOf,
} from './experiments/steps';
export {
  BASIC_FAULT_TYPES,
  type BasicFault,
  basicFaultSchema,
  type BasicFaultType,
  CALL_FAULTS,
  type CallFault,
  type Replay,
  type SweepFault,
  type SweepSettings,
  sweepSettingsSchema,
  type Fault,
  FAULT_TYPES,
  faultSchema,
  type FaultType,
  NETWORK_FAULT_TYPES,
  SCENARIO_TYPES,
  type ScenarioType,
} from './faults/faults';
export {
  type Offer,
  type Offers,
  type UnavailableFault,
  type CombinedOffers,
  combinedOffersSchema,
} from './experiments/offers';
export { parseDuration } from './files/durations';
export {
  type ExperimentFile,
  experimentFileSchema,
  type ExperimentFolder,
  type Overrides,
  type WrittenFault,
  type WrittenStep,
  writtenStepsOf,
} from './files/experimentFile';
export { type GatePolicy, gatePolicySchema } from './files/gatePolicy';
export { type Change, type Comparison } from './drills/comparison';
export { type EdgeTest, edgeTestSchema } from './edges/edgeTests';
export {
  type Acceptance,
  acceptanceSchema,
  type AcceptRequest,
  acceptRequestSchema,
  type DrillFindingKind,
  type Finding,
  FINDING_STATUSES,
  type FindingKind,
  type FindingList,
  type FindingQuery,
  findingQuerySchema,
  findingSchema,
  type FindingStatus,
  MAX_ACCEPTED_DAYS,
  type Observation,
  observationSchema,
  type StaticFindingKind,
} from './findings/findings';
export {
  type Gate,
  type GateRequirement,
  type Pass,
  type Resilience,
  type ResilienceScore,
  type TestedEdge,
} from './findings/resilience';
export { type Fix, fixSchema } from './fixes/fix';
export {
  type FixByHand,
  type FixOffer,
  type FixPreview,
  type FixProgress,
  type FixProposal,
  fixRequestKindSchema,
  type OpenedFix,
  type OpenFix,
} from './fixes/fixRequests';
export type { FindingProof } from './findings/proof';
export {
  GRADED_FAULT_TYPES,
  type GradedFaultType,
  type Series,
  type SeriesList,
  type SeriesPlan,
  seriesPlanSchema,
  seriesSchema,
  type SeriesStep,
  seriesStepSchema,
  type StartSeriesRequest,
  startSeriesSchema,
} from './series/series';
export { type Incident, type IncidentSeverity } from './topology/incidents';
export {
  chaosAdministerPermission,
  chaosPermissions,
  chaosReadPermission,
  chaosRunPermission,
  chaosSchedulePermission,
  chaosStopPermission,
  RESOURCE_TYPE_CHAOS_SERVICE,
} from './permissions';
export {
  type Cell,
  type Coverage,
  type CoverageQuery,
  type CoverageRow,
  type Entropy,
  type Plan,
  type PlannedExperiment,
  type PlanQuery,
} from './coverage/coverage';
export {
  type Narrowing,
  narrowingSchema,
  type PlatformLimits,
  type Range,
  type ServiceConstraints,
} from './constraints/narrowing';
export {
  type Attempt,
  type Briefing,
  type CausalChain,
  type Funnel,
  FUNNEL_STAGES,
  type FunnelStage,
  type Proposal,
  type ProposalList,
  type ProposalRequest,
  proposalRequestSchema,
  proposalSchema,
  seedSchema,
  type Tokens,
} from './proposals/proposals';
export {
  type Facet,
  type Gap,
  GAP_KINDS,
  type GapKind,
  type GapPage,
  type GapQuery,
  gapQuerySchema,
  type Graph,
  type GraphNode,
  type GraphQuery,
  graphQuerySchema,
  MAX_GRAPH_SERVICES,
  MAX_UPLOAD_BYTES,
  type Neighbour,
  type RankingPage,
  type RankingQuery,
  rankingQuerySchema,
  type ServiceQuery,
  serviceQuerySchema,
  type ServiceRanking,
  type Sources,
  type SourceStatus,
  type IncidentHints,
  UPLOAD_KINDS,
  type UploadKind,
} from './ranking/api';
export {
  type Confidence,
  type Factor,
  type Place,
  type Ranking,
  RANKING_MODELS,
  type RankingModel,
} from './ranking/place';
export {
  blackoutQuerySchema,
  blackoutSchema,
  savedBlackoutSchema,
  type Blackout,
  type BlackoutDefinition,
  type BlackoutList,
} from './schedules/blackouts';
export {
  type Calendar,
  type CalendarEntry,
  type CalendarQuery,
  calendarQuerySchema,
  CHAOS_SIGNAL_CHANNEL,
  type Firing,
  type FiringList,
  firingSchema,
  type Pause,
  pauseSchema,
  type Schedule,
  type ScheduleChange,
  scheduleChangeSchema,
  type ScheduleDefinition,
  type ScheduleList,
  type SchedulePreview,
  type SchedulePreviewRequest,
  schedulePreviewSchema,
  type ScheduleQuery,
  scheduleQuerySchema,
  scheduleSchema,
  type Skip,
  type SkipKind,
  skipSchema,
  type Slot,
} from './schedules/schedules';
export {
  instantSchema,
  type Recurrence,
  recurrenceSchema,
  timeZoneSchema,
  type Weekday,
  WEEKDAYS,
  type WeeklyHours,
  weeklyHoursSchema,
} from './schedules/times';
export {
  type SetupCheck,
  type SetupGroup,
  type SetupReport,
} from './setup/setup';
export {
  type Count,
  type LatencyRange,
  type RouteCount,
  type TrafficCounts,
} from './signals/counts';
export {
  correctSignalSchema,
  foundMetricSchema,
  signalCorrectionSchema,
  type CorrectSignalRequest,
  type FoundMetric,
  type ServiceSignal,
  type SignalCorrection,
  type SignalDiscovery,
  type SignalState,
  type SignalTiming,
} from './signals/discovery';
export {
  type LoadGroup,
  type LoadRun,
  type LoadTick,
  type Reading,
  readingSchema,
} from './signals/types';
export {
  type MarkedCall,
  type MarkedFault,
  type ProxyCommand,
  proxyCommandSchema,
  type ProxyReport,
  type UnmarkedTraffic,
} from './sweeps/proxyProtocol';
export {
  type AppliedFault,
  SWEEP_FINDING_KINDS,
  SWEEP_WEAKNESS_KINDS,
  type SweepCase,
  type SweepCell,
  type SweepEdge,
  type SweepFinding,
  type SweepFindingKind,
  type SweepOutcome,
  type SweepResult,
  type SweepTrace,
  type SweptEdge,
  type SweptRoute,
  type TracedCall,
} from './sweeps/sweeps';
export {
  type Edge,
  type EdgeStrength,
  type ObservedTopology,
  type Route,
  type Service,
  type ServiceIdentity,
  type Topology,
} from './topology/types';
export { type FailureDomain } from './environments/failureDomain';
export {
  type FailureDomainList,
  type Outage,
  type OutageService,
} from './experiments/outages';
export { withShortNames } from './topology/withShortNames';
export { type TeamFigures, type TeamStanding } from './teams/standing';
export {
  describeExperiment,
  describeReplicaBound,
  HYPOTHESIS_LABELS,
  SHARE_FIELDS,
  toPercent,
} from './experiments/describeExperiment';
export {
  inOrder,
  jointLoad,
  type Part,
  partsOf,
  spareSecondsOf,
  withSteps,
} from './experiments/parts';
export { PARAMETER_LABELS } from './faults/PARAMETER_LABELS';
export { type Trend, TREND_DAYS, type TrendPoint } from './teams/trend';
export {
  FINDING_DOCUMENT_TYPE,
  type FindingSummary,
  findingSummarySchema,
  type Page,
  type PageQuery,
  type ServiceSummary,
} from './summaries/summaries';
export { chaosTabPath } from './topology/chaosTabPath';
