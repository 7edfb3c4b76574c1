export {
  campaignHeadOf,
  campaignOf,
  type CampaignSeries,
  isCampaign,
  servicesOf,
} from './campaigns/campaignOf';
export { compareCampaigns } from './campaigns/compareCampaigns';
export { fillMatrix } from './campaigns/fillMatrix';
export { measuresOf } from './campaigns/measuresOf';
export { summariseRuns } from './campaigns/summariseRuns';
export {
  type Constraints,
  constraintsJsonSchema,
  constraintsSchema,
} from './constraints/constraintsSchema';
export { ConstraintError, OutsideEnvironmentError } from './constraints/errors';
export { allowedFaults } from './constraints/limitsOf';
export { listedRequests } from './constraints/listedRequests';
export { narrow } from './constraints/narrow';
export {
  describeIssues,
  parseConstraints,
} from './constraints/parseConstraints';
export { stepViolations, violationsOf } from './constraints/violationsOf';
export { platformLimitsOf, wideningsOf } from './constraints/wideningsOf';
export { type Harm } from './diagnosis/alerts/Harm';
export { replayRule, ruleSamplesOf } from './diagnosis/alerts/replayRule';
export { auditAlerts } from './diagnosis/alerts/auditAlerts';
export { measureHarm } from './diagnosis/alerts/measureHarm';
export { diagnose, suspectsOf } from './diagnosis/diagnose';
export {
  oneSidedSeries,
  partialSeries,
  readAbsences,
} from './diagnosis/readAbsences';
export { diagnoseDrill } from './diagnosis/drill/diagnoseDrill';
export { drillMetrics, secondsOf } from './diagnosis/drill/drillMetrics';
export { scrubLine } from './diagnosis/drill/scrubLine';
export { type Observations, observe } from './diagnosis/Observations';
export {
  RANKING_PARAMETERS,
  type RankingParameters,
} from './diagnosis/rootCause/RankingParameters';
export { rankSuspects } from './diagnosis/rootCause/rankSuspects';
export {
  type Call,
  type LogLine,
  type TimeSeries,
  type Telemetry,
  type TimedSpan,
  USERS,
} from './diagnosis/Telemetry';
export { baselineChecks, checkOf } from './drills/baselineChecks';
export { describePlan } from './reports/describePlan';
export {
  baselineSeconds,
  type DrillScope,
  isJudged,
  LONGEST_SEARCH_SECONDS,
  longestRecoverySeconds,
  objectiveOf,
  sendsLoad,
  shortestVisibleSeconds,
  withDiscovery,
} from './drills/DrillScope';
export { drillSettingsSchema } from './drills/DrillSettings';
export {
  evidenceOf,
  heldEverywhere,
  provesSomething,
} from './drills/evidenceOf';
export { applyOverrides, requestsOnRoutes } from './files/applyOverrides';
export {
  completeExperiment,
  type StepDefaults,
} from './files/completeExperiment';
export { fileSchemas } from './files/fileSchemas';
export { locateProblem } from './files/locateProblem';
export { fileNameOf, writeExperimentFile } from './files/writeExperimentFile';
export { YamlFile } from './files/YamlFile';
export { explainCleanup, explainDrill } from './reports/explainDrill';
export { type InjectionTimeline } from './drills/InjectionTimeline';
export { Guards } from './drills/Guards';
export { judgeDrill } from './drills/judgeDrill';
export { text as markdownText } from './text/markdown';
export { readLoad, sentLoadOf } from './drills/measureLoad';
export {
  baselineTraffic,
  type Recording,
  toMeasurements,
} from './drills/measureStage';
export { lingeringEffect } from './drills/proveInjection';
export { usableReading } from './drills/readings';
export { type Recovery, RecoveryWatch } from './drills/RecoveryWatch';
export { reportToMarkdown } from './reports/reportToMarkdown';
export { signalChecks, signalNotes } from './drills/signalChecks';
export {
  buildExperiment,
  type ExperimentSetting,
  usualFault,
} from './experiments/buildExperiment';
export { type Callee, calleeOf } from './experiments/calleeOf';
export { type FaultOption, candidatesFor } from './experiments/candidatesFor';
export {
  documentedRequests,
  takeInTurns,
} from './experiments/documentedRequests';
export { type ReachedService, reachOf } from './experiments/reachOf';
export {
  replicasAllowed,
  isAsleep,
  replicasIn,
  selectReplicas,
} from './faults/replicas';
export {
  isScenario,
  type Scenario,
  SCENARIOS,
  SERVICE_KINDS,
  toBasicFault,
} from './faults/scenarios';
export {
  crossingShare,
  MAX_SUGGESTED,
  reachesWithout,
  requestsFromRoutes,
} from './experiments/suggestRequests';
export { targetProblem } from './experiments/targetProblem';
export { titleOf } from './faults/titleOf';
export { compareDrills, experimentIdentity } from './findings/compareDrills';
export { updatesFromDrill } from './findings/updatesFromDrill';
export { callersOf, type TargetCaller } from './edges/callersOf';
export { testedEdges } from './edges/testedEdges';
export { testEdges } from './edges/testEdges';
export {
  type FindingKey,
  type FindingState,
  applyUpdate,
  type FindingUpdate,
} from './findings/FindingState';
export { issueUrlOf } from './findings/issueUrlOf';
export { compareWithFile } from './gate/compareWithFile';
export { type Demand, demandsOf, type OwnedPolicy } from './gate/demandsOf';
export { type Attempt, judgeDemand, titleOfDemand } from './gate/judgeDemand';
export { isUnmet, judgeGate } from './gate/judgeGate';
export { trialsFor } from './gate/trialsFor';
export { resilienceScore } from './findings/resilienceScore';
export { planBreakingPoint } from './series/breakingPoint';
export { nextMove } from './series/nextMove';
export { planDependencies } from './series/testDependencies';
export {
  markOutdated,
  neighbourhoods,
  passesOf,
  type Present,
  whyUntied,
} from './findings/staleness';
export { describeFix } from './fixes/describeFix';
export type { FileChange, FixPlan, Repository } from './fixes/FixPlan';
export { patchByHand } from './fixes/patchByHand';
export { planFix } from './fixes/planFix';
export { CHECK_PASSES, updatesFromChecks } from './findings/updatesFromChecks';
export {
  CHAOS_MESH_API_VERSION,
  compileChaosMesh,
} from './manifests/compileChaosMesh';
export {
  type CompiledFault,
  type EngineManifest,
} from './manifests/CompiledFault';
export { compileLitmus, LITMUS_API_VERSION } from './manifests/compileLitmus';
export { type ManifestRequest } from './manifests/ManifestRequest';
export {
  cellKey,
  cellOf,
  cellsOf,
  earnsCoverage,
  entropyOf,
  type RatedCell,
} from './coverage/cells';
export { type Choices, fillCell } from './coverage/Choices';
export { briefingOf } from './proposals/briefingOf';
export {
  deterministicDrafts,
  type DeterministicRequest,
} from './proposals/deterministicDrafts';
export { anyDraftSchema, draftSchemaOf } from './proposals/draftSchemaOf';
export { judgeDraft } from './proposals/judgeDraft';
export { type FilledCell, fillPlan } from './coverage/fillPlan';
export {
  generateExperiments,
  type Generation,
  type GenerationInput,
} from './coverage/generateExperiments';
export { planCells, type PlannedCell } from './coverage/planCells';
export { type Random, seededRandom } from './math/seededRandom';
export { chaosRankFaultName } from './ranking/chaosrank/suggestFault';
export {
  completeSettings,
  type RankingSettings,
} from './ranking/RankingSettings';
export { type RankingInput, rankServices } from './ranking/rankServices';
export {
  SUGGESTED_FAULTS,
  type UnofferedFault,
} from './ranking/SuggestableFaults';
export { plain, plainLines } from './text/plain';
export { counted, listed } from './text/wording';
export {
  blackoutSkip,
  type Footprint,
  plannedSkip,
  workingHoursSkip,
} from './calendar/plannedSkip';
export { slotsAfter, type Timing } from './calendar/slotsAfter';
export {
  type Interval,
  intervalsDuring,
  intervalsOf,
} from './calendar/intervalsOf';
export {
  HOUSEKEEPING_PATTERN,
  isHousekeeping,
  routeName,
} from './signals/routes';
export { Tally } from './signals/Tally';
export {
  buildTopology,
  type ServiceMap,
  type TopologyInput,
} from './topology/buildTopology';
export {
  type CatalogEntity,
  isServiceRef,
  refOf,
  relatedRefs,
} from './topology/CatalogEntity';
export { catalogServices } from './topology/catalogServices';
export { drillableDependencies } from './topology/drillableDependencies';
export { normaliseName, spellingOf } from './topology/normaliseName';
export {
  countIncidentsOnce,
  serviceNameOf,
} from './topology/countIncidentsOnce';
export { aliasesOf } from './topology/identity/EntityIndex';
export { clusterHost } from './topology/identity/namespaces';
export { misspeltFields, probablyMeant } from './topology/misspeltFields';
export { summaryOf } from './reports/summaryOf';
export { backlogChecks } from './drills/backlogChecks';
export { consumerOf, withProducers } from './experiments/consumerOf';
export { judgeSteps, type StepOutcome } from './drills/judgeSteps';
export { mergeChecks } from './drills/mergeChecks';
export { gapsIn } from './drills/readings';
export { sampleOfStep } from './drills/sampleOfStep';
export { jointRecovery } from './drills/jointRecovery';
export { outageOf, type OutagePart } from './experiments/outageOf';
export { reachOfSteps } from './experiments/reachOfSteps';
export { stepsProblem } from './experiments/stepsProblem';
export { bySteps } from './text/steps';
export { type Breach } from './drills/Guards';
export { freshness } from './topology/evidence';
export { sweepToMarkdown } from './reports/sweepToMarkdown';
export { describeEdge, describeFault } from './sweeps/describeCase';
export { type PlannedEdge } from './sweeps/gridOf';
export { partsOf } from './sweeps/partsOf';
export { parseFaultFlag } from './sweeps/replayCommand';
export { resultOf } from './sweeps/resultOf';
export { type Case, RouteStudy, type SweptRequest } from './sweeps/RouteStudy';
export {
  judgeSweep,
  summariseSweep,
  weaknessesOf,
} from './sweeps/summariseSweep';
export { edgeKey, holdsCalls, type Trial } from './sweeps/Trial';
export { buildSweep, edgesToSweep } from './experiments/buildSweep';
export {
  evidenceFromSweep,
  sweepFindingKey,
  updatesFromSweep,
} from './findings/fromSweep';
export { percentileOf } from './math/numbers';
export { tracedWrites } from './experiments/suggestRequests';
export { type BreakingSet, combinationsFor } from './proposals/combinationsFor';
export { combinedOfferOf } from './proposals/combinedOfferOf';
export { draftSequence } from './proposals/draftSequence';
export { withWishedTerms } from './proposals/deterministicDrafts';
export { isWrite } from './constraints/isWrite';
export type { DrillStep } from './experiments/DrillTerms';
