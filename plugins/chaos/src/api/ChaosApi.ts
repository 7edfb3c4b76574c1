import { createApiRef } from '@backstage/core-plugin-api';
import {
  AcceptRequest,
  Blackout,
  BlackoutDefinition,
  BlackoutList,
  Calendar,
  CalendarQuery,
  Campaign,
  CampaignComparison,
  CampaignList,
  CampaignPreview,
  CampaignQuery,
  Coverage,
  CoverageQuery,
  DrillList,
  DrillPreview,
  DrillReport,
  Experiment,
  Finding,
  FindingList,
  FindingQuery,
  FiringList,
  Funnel,
  GapPage,
  GapQuery,
  Graph,
  GraphQuery,
  CorrectSignalRequest,
  NarrowingChange,
  Offers,
  Plan,
  PlanQuery,
  Proposal,
  ProposalList,
  ProposalRequest,
  RankingPage,
  RankingQuery,
  Resilience,
  SafetyStatus,
  Sample,
  Schedule,
  ScheduleChange,
  ScheduleDefinition,
  ScheduleList,
  SchedulePreview,
  SchedulePreviewRequest,
  ScheduleQuery,
  Series,
  SeriesList,
  ServiceConstraints,
  ServiceQuery,
  ServiceRanking,
  SetupReport,
  Sources,
  StartCampaignRequest,
  StartDrillRequest,
  StartSeriesRequest,
  UploadKind,
} from '@faultline/plugin-chaos-common';

export type DrillQuery = {
  entityRef?: string;
  /** Drills that have this entity in their reach. */
  reaching?: string;
  active?: true;
  offset?: number;
  limit?: number;
};

/** How to read the times in a file of incidents, where the file does not tell. */
export type TimeHints = {
  dateOrder?: 'day-first' | 'month-first';
  timeZone?: string;
};

export interface Upload {
  kind: UploadKind;
  file: File;
  hints?: TimeHints;
  /** Called with the share of the file that has been sent. */
  onProgress(share: number): void;
  signal: AbortSignal;
}

/** The routes of the chaos backend. A reply that is not a success rejects with a `ResponseError`. */
export interface ChaosApi {
  getRanking(query: RankingQuery): Promise<RankingPage>;
  getServiceRanking(query: ServiceQuery): Promise<ServiceRanking>;
  getGraph(query: GraphQuery): Promise<Graph>;
  getGaps(query: GapQuery): Promise<GapPage>;
  getSetup(): Promise<SetupReport>;
  getSources(): Promise<Sources>;
  refreshSources(): Promise<Sources>;
  upload(upload: Upload): Promise<void>;
  removeUpload(kind: string, name: string): Promise<void>;

  getOffers(query: {
    entityRef: string;
    environment?: string;
  }): Promise<Offers>;
  getPreview(experiment: Experiment): Promise<DrillPreview>;
  /** A repeat with the same key gives the drill that the first request started. */
  startDrill(
    request: StartDrillRequest,
    idempotencyKey: string,
  ): Promise<DrillReport>;
  getDrills(query: DrillQuery): Promise<DrillList>;
  getDrill(id: string): Promise<DrillReport>;
  getSamples(id: string, after: number): Promise<Sample[]>;
  getMarkdownReport(id: string): Promise<string>;
  stopDrill(id: string): Promise<DrillReport>;

  getCoverage(query: CoverageQuery): Promise<Coverage>;
  getPlan(query: PlanQuery): Promise<Plan>;
  getFunnel(): Promise<Funnel>;
  getProposals(query: { entityRef: string }): Promise<ProposalList>;
  propose(request: ProposalRequest): Promise<Proposal>;
  getConstraints(query: { entityRef: string }): Promise<ServiceConstraints>;
  correctSignal(request: CorrectSignalRequest): Promise<CorrectSignalRequest>;
  narrowConstraints(
    entityRef: string,
    change: NarrowingChange,
  ): Promise<ServiceConstraints>;

  getFindings(query: FindingQuery): Promise<FindingList>;
  acceptFinding(id: string, request: AcceptRequest): Promise<Finding>;
  reopenFinding(id: string): Promise<Finding>;
  getResilience(query: { entityRef: string }): Promise<Resilience>;
  getSeries(query: { entityRef: string }): Promise<SeriesList>;
  startSeries(request: StartSeriesRequest): Promise<Series>;
  stopSeries(id: string): Promise<Series>;

  getSchedules(query: ScheduleQuery): Promise<ScheduleList>;
  getSchedulePreview(request: SchedulePreviewRequest): Promise<SchedulePreview>;
  getFirings(scheduleId: string): Promise<FiringList>;
  createSchedule(definition: ScheduleDefinition): Promise<Schedule>;
  changeSchedule(id: string, change: ScheduleChange): Promise<Schedule>;
  setSchedulePaused(id: string, isPaused: boolean): Promise<Schedule>;
  removeSchedule(id: string): Promise<void>;
  getCalendar(query: CalendarQuery): Promise<Calendar>;
  getBlackouts(query: { owner?: string }): Promise<BlackoutList>;
  createBlackout(definition: BlackoutDefinition): Promise<Blackout>;
  removeBlackout(id: string): Promise<void>;

  getCampaigns(query: CampaignQuery): Promise<CampaignList>;
  getCampaign(id: string): Promise<Campaign>;
  getCampaignPreview(request: StartCampaignRequest): Promise<CampaignPreview>;
  getCampaignComparison(
    firstId: string,
    secondId: string,
  ): Promise<CampaignComparison>;
  getCampaignCsv(id: string): Promise<string>;
  startCampaign(request: StartCampaignRequest): Promise<Campaign>;
  steerCampaign(
    id: string,
    action: 'pause' | 'resume' | 'stop',
  ): Promise<Campaign>;

  getSafety(): Promise<SafetyStatus>;
  stopAll(reason?: string): Promise<SafetyStatus>;
  liftStopAll(reason?: string): Promise<SafetyStatus>;
  releaseLock(drillId: string, reason?: string): Promise<SafetyStatus>;
}

export const chaosApiRef = createApiRef<ChaosApi>({
  id: 'plugin.chaos.service',
});
