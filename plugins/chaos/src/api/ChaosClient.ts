import {
  DiscoveryApi,
  FetchApi,
  IdentityApi,
} from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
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
} from '@faultline/plugin-chaos-common';
import { ChaosApi, DrillQuery, Upload } from './ChaosApi';
import { putFile } from './putFile';

const TIMEOUT_MS = 60_000;
// A refresh answers once every source has been read.
const REFRESH_TIMEOUT_MS = 600_000;
// A model has three attempts.
const PROPOSAL_TIMEOUT_MS = 360_000;

const drillPath = (id: string): string => `/drills/${encodeURIComponent(id)}`;
const campaignPath = (id: string): string =>
  `/campaigns/${encodeURIComponent(id)}`;
const schedulePath = (id: string): string =>
  `/schedules/${encodeURIComponent(id)}`;
const uploadPath = (kind: string, name: string): string =>
  `/topology/uploads/${kind}/${encodeURIComponent(name)}`;

function withQuery(path: string, query: object = {}): string {
  const given = Object.entries(query).filter(
    ([, value]) => value !== undefined,
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export class ChaosClient implements ChaosApi {
  constructor(
    private readonly apis: {
      discoveryApi: DiscoveryApi;
      fetchApi: FetchApi;
      identityApi: IdentityApi;
    },
  ) {}

  getRanking(query: RankingQuery): Promise<RankingPage> {
    return this.get('/ranking', query);
  }

  getServiceRanking(query: ServiceQuery): Promise<ServiceRanking> {
    return this.get('/ranking/service', query);
  }

  getGraph(query: GraphQuery): Promise<Graph> {
    return this.get('/topology/graph', query);
  }

  getGaps(query: GapQuery): Promise<GapPage> {
    return this.get('/topology/gaps', query);
  }

  getSetup(): Promise<SetupReport> {
    return this.get('/setup');
  }

  getSources(): Promise<Sources> {
    return this.get('/topology/sources');
  }

  async refreshSources(): Promise<Sources> {
    const response = await this.send('/topology/refresh', {
      method: 'POST',
      signal: AbortSignal.timeout(REFRESH_TIMEOUT_MS),
    });
    return response.json();
  }

  async upload(upload: Upload): Promise<void> {
    const { token } = await this.apis.identityApi.getCredentials();
    const url = await this.urlOf(uploadPath(upload.kind, upload.file.name));
    const response = await putFile(withQuery(url, upload.hints), token, upload);
    if (!response.ok) throw await ResponseError.fromResponse(response);
  }

  async removeUpload(kind: string, name: string): Promise<void> {
    await this.send(uploadPath(kind, name), { method: 'DELETE' });
  }

  getOffers(query: {
    entityRef: string;
    environment?: string;
  }): Promise<Offers> {
    return this.get('/experiments', query);
  }

  getPreview(experiment: Experiment): Promise<DrillPreview> {
    return this.post('/previews', { experiment });
  }

  startDrill(
    request: StartDrillRequest,
    idempotencyKey: string,
  ): Promise<DrillReport> {
    return this.post('/drills', request, { 'Idempotency-Key': idempotencyKey });
  }

  getDrills(query: DrillQuery): Promise<DrillList> {
    return this.get('/drills', query);
  }

  getDrill(id: string): Promise<DrillReport> {
    return this.get(drillPath(id));
  }

  async getSamples(id: string, after: number): Promise<Sample[]> {
    const page = await this.get<{ items: Sample[] }>(
      `${drillPath(id)}/samples`,
      { after },
    );
    return page.items;
  }

  async getMarkdownReport(id: string): Promise<string> {
    return (await this.send(`${drillPath(id)}/report.md`)).text();
  }

  stopDrill(id: string): Promise<DrillReport> {
    return this.post(`${drillPath(id)}/stop`, {});
  }

  getCoverage(query: CoverageQuery): Promise<Coverage> {
    return this.get('/coverage', query);
  }

  getPlan(query: PlanQuery): Promise<Plan> {
    return this.get('/plan', query);
  }

  getFunnel(): Promise<Funnel> {
    return this.get('/funnel');
  }

  getProposals(query: { entityRef: string }): Promise<ProposalList> {
    return this.get('/proposals', query);
  }

  async propose(request: ProposalRequest): Promise<Proposal> {
    const response = await this.send('/proposals', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(PROPOSAL_TIMEOUT_MS),
    });
    return response.json();
  }

  getConstraints(query: { entityRef: string }): Promise<ServiceConstraints> {
    return this.get('/constraints', query);
  }

  correctSignal(request: CorrectSignalRequest): Promise<CorrectSignalRequest> {
    return this.put('/signals/correction', request);
  }

  narrowConstraints(
    entityRef: string,
    change: NarrowingChange,
  ): Promise<ServiceConstraints> {
    return this.put(withQuery('/constraints', { entityRef }), change);
  }

  getFindings(query: FindingQuery): Promise<FindingList> {
    return this.get('/findings', query);
  }

  acceptFinding(id: string, request: AcceptRequest): Promise<Finding> {
    return this.post(`/findings/${id}/accept`, request);
  }

  reopenFinding(id: string): Promise<Finding> {
    return this.post(`/findings/${id}/reopen`, {});
  }

  getResilience(query: { entityRef: string }): Promise<Resilience> {
    return this.get('/resilience', query);
  }

  getSeries(query: { entityRef: string }): Promise<SeriesList> {
    return this.get('/series', query);
  }

  startSeries(request: StartSeriesRequest): Promise<Series> {
    return this.post('/series', request);
  }

  stopSeries(id: string): Promise<Series> {
    return this.post(`/series/${id}/stop`, {});
  }

  getSchedules(query: ScheduleQuery): Promise<ScheduleList> {
    return this.get('/schedules', query);
  }

  getSchedulePreview(
    request: SchedulePreviewRequest,
  ): Promise<SchedulePreview> {
    return this.post('/schedule-previews', request);
  }

  getFirings(scheduleId: string): Promise<FiringList> {
    return this.get(`${schedulePath(scheduleId)}/firings`);
  }

  createSchedule(definition: ScheduleDefinition): Promise<Schedule> {
    return this.post('/schedules', definition);
  }

  changeSchedule(id: string, change: ScheduleChange): Promise<Schedule> {
    return this.put(schedulePath(id), change);
  }

  setSchedulePaused(id: string, isPaused: boolean): Promise<Schedule> {
    return this.post(
      `${schedulePath(id)}/${isPaused ? 'pause' : 'resume'}`,
      {},
    );
  }

  async removeSchedule(id: string): Promise<void> {
    await this.send(schedulePath(id), { method: 'DELETE' });
  }

  getCalendar(query: CalendarQuery): Promise<Calendar> {
    return this.get('/calendar', query);
  }

  getBlackouts(query: { owner?: string }): Promise<BlackoutList> {
    return this.get('/blackouts', query);
  }

  createBlackout(definition: BlackoutDefinition): Promise<Blackout> {
    return this.post('/blackouts', definition);
  }

  async removeBlackout(id: string): Promise<void> {
    await this.send(`/blackouts/${encodeURIComponent(id)}`, {
      method: 'DELETE',
    });
  }

  getCampaigns(query: CampaignQuery): Promise<CampaignList> {
    return this.get('/campaigns', query);
  }

  getCampaign(id: string): Promise<Campaign> {
    return this.get(campaignPath(id));
  }

  getCampaignPreview(request: StartCampaignRequest): Promise<CampaignPreview> {
    return this.post('/campaign-previews', request);
  }

  getCampaignComparison(
    firstId: string,
    secondId: string,
  ): Promise<CampaignComparison> {
    return this.get(`${campaignPath(firstId)}/comparison`, { with: secondId });
  }

  async getCampaignCsv(id: string): Promise<string> {
    return (await this.send(`${campaignPath(id)}/runs.csv`)).text();
  }

  startCampaign(request: StartCampaignRequest): Promise<Campaign> {
    return this.post('/campaigns', request);
  }

  steerCampaign(
    id: string,
    action: 'pause' | 'resume' | 'stop',
  ): Promise<Campaign> {
    return this.post(`${campaignPath(id)}/${action}`, {});
  }

  getSafety(): Promise<SafetyStatus> {
    return this.get('/safety');
  }

  stopAll(reason?: string): Promise<SafetyStatus> {
    return this.post('/stop-all', { reason });
  }

  liftStopAll(reason?: string): Promise<SafetyStatus> {
    return this.post('/stop-all/lift', { reason });
  }

  releaseLock(drillId: string, reason?: string): Promise<SafetyStatus> {
    return this.post(`/locks/${encodeURIComponent(drillId)}/release`, {
      reason,
    });
  }

  private async get<T>(path: string, query?: object): Promise<T> {
    return (await this.send(withQuery(path, query))).json();
  }

  private async post<T>(
    path: string,
    body: object,
    headers: Record<string, string> = {},
  ): Promise<T> {
    const response = await this.send(path, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
    return response.json();
  }

  private async put<T>(path: string, body: object): Promise<T> {
    const response = await this.send(path, {
      method: 'PUT',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    return response.json();
  }

  private async send(path: string, init?: RequestInit): Promise<Response> {
    const response = await this.apis.fetchApi.fetch(await this.urlOf(path), {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...init,
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response;
  }

  private async urlOf(path: string): Promise<string> {
    return `${await this.apis.discoveryApi.getBaseUrl('chaos')}${path}`;
  }
}
