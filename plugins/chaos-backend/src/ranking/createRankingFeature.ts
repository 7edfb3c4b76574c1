import {
  AuthService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  Graph,
  Incident,
  Place,
  Service,
  SourceStatus,
  Topology,
} from '@faultline/plugin-chaos-common';
import {
  IncidentSourceProvider,
  TraceSourceProvider,
} from '@faultline/plugin-chaos-node';
import { Knex } from 'knex';
import { Handlers } from '../api/Handlers';
import { Notifier } from '../notifications/Notifier';
import { Analysis } from '../platform/Analysis';
import { incidentSource } from '../topology/incidents/incidentSource';
import { CatalogSource } from '../topology/CatalogSource';
import { configuredSources } from '../topology/configuredSources';
import { DatabaseSourceStore } from '../topology/DatabaseSourceStore';
import { traceSource } from '../topology/traceSource';
import { rankingHandlers, RankingAccess } from './rankingHandlers';
import { deploymentSource, DeploymentSourceOptions } from './deploymentSource';
import { drillSource, DrillSourceOptions } from './drillSource';
import { RankingService, RankingSources } from './RankingService';
import { RankingConfig, readRankingConfig } from './readRankingConfig';
import { RankingCache } from './RankingCache';

const REFRESH_TASK = 'refresh-ranking';

export interface RankingFeatureOptions
  extends DrillSourceOptions,
    Pick<DeploymentSourceOptions, 'findDeployments' | 'unofferedFaults'> {
  /** Already migrated. */
  knex: Knex;
  analysis: Analysis;
  config: Config;
  logger: LoggerService;
  scheduler: SchedulerService;
  auth: AuthService;
  catalog: CatalogService;
  traceSourceProviders: TraceSourceProvider[];
  incidentSourceProviders: IncidentSourceProvider[];
  access: RankingAccess;
  notifier: Pick<Notifier, 'signal'>;
  liveDrills(): Promise<Graph['drills']>;
}

export interface RankingFeature {
  handlers: Handlers<'ranking'>;
  topology(): Promise<Topology>;
  /** By the configured model. */
  place(serviceId: string): Promise<Place | undefined>;
  /** In rank order, after catching up with the catalog as the ranking's page does. */
  places(): Promise<Place[]>;
  /** Those that the ranking counts. */
  incidents(serviceId: string): Promise<Incident[]>;
  openIncident(serviceId: string): Promise<Incident | undefined>;
  /** Asks the catalog, so that a new or edited entity is in the topology from then on. */
  findService(entityRef: string): Promise<Service | undefined>;
  /** The ids of the drills whose passes no longer count. */
  stalePasses(): Promise<Set<string>>;
  /** As each source's last read left it. */
  statuses(): Promise<SourceStatus[]>;
  /** Reads every source now. */
  refresh(): Promise<void>;
  /** Takes in what drills have shown since the last time. */
  rerank(): Promise<void>;
}

function createSources(
  options: RankingFeatureOptions,
  { incidentDays }: RankingConfig,
  topology: () => Promise<Topology>,
): RankingSources {
  const services = async (): Promise<Service[]> => (await topology()).services;
  const { analysis, findDeployments, unofferedFaults } = options;
  const deployments = { topology, findDeployments, unofferedFaults };
  return {
    catalog: new CatalogSource(options.catalog, options.auth, analysis),
    configured: [
      ...configuredSources(
        'chaos.traces',
        options.traceSourceProviders,
        options,
      ).map(each => traceSource(each, analysis)),
      ...configuredSources(
        'chaos.incidents',
        options.incidentSourceProviders,
        options,
      ).map(each =>
        incidentSource(each, { analysis, days: incidentDays, services }),
      ),
    ],
    deployments: deploymentSource(deployments, 'every-service'),
    newDeployments: deploymentSource(deployments, 'new-services'),
    drills: drillSource(options, topology),
  };
}

/** The topology and its ranking: their sources, their schedule and their routes. */
export async function createRankingFeature(
  options: RankingFeatureOptions,
): Promise<RankingFeature> {
  const { knex, analysis, logger, scheduler } = options;
  const config = readRankingConfig(options.config);
  const store = new DatabaseSourceStore(knex);
  const views = new RankingCache(store, config, analysis);
  const topology = async (): Promise<Topology> =>
    (await views.current()).topology;
  const sources = createSources(options, config, topology);
  const { catalog, configured, deployments, drills } = sources;
  views.include([catalog, ...configured, deployments, drills]);
  const ranking = new RankingService(store, views, sources, analysis, logger);

  // Open pages learn of what no request of theirs has changed.
  const signalling = (work: () => Promise<void>) => () =>
    work().then(() => options.notifier.signal());

  await scheduler.scheduleTask({
    id: REFRESH_TASK,
    frequency: config.refreshInterval,
    timeout: { minutes: 12 },
    fn: signalling(ranking.refresh),
  });
  // A restart may bring new sources. A refresh that is already running makes this one needless.
  if ((await views.rows()).length > 0) {
    await scheduler.triggerTask(REFRESH_TASK).catch(error => {
      if (error.name !== 'ConflictError') throw error;
    });
  }

  return {
    handlers: rankingHandlers(ranking, options, config.model),
    topology,
    async place(serviceId) {
      const view = await views.current();
      return (await view.ranking(config.model)).placeOf.get(serviceId);
    },
    places: async () =>
      (await (await ranking.view()).ranking(config.model)).places,
    incidents: async serviceId =>
      (await views.current()).incidentsOf(serviceId),
    openIncident: async serviceId =>
      (await views.current()).openIncidentOf(serviceId),
    async findService(entityRef) {
      const ref = entityRef.toLowerCase();
      return (await ranking.viewWith(ref)).serviceOf(ref);
    },
    stalePasses: async () => (await views.current()).stalePasses(),
    statuses: () => ranking.statuses(),
    refresh: ranking.refresh,
    rerank: signalling(ranking.rerank),
  };
}
