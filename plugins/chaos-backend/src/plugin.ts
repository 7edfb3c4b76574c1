import { createBackendPlugin } from '@backstage/backend-plugin-api';
import { addBuiltInProviders } from '@faultline/connectors';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { registerPermissions } from './access/ownerRule';
import { registerActions } from './actions/registerActions';
import { createRouter } from './api/createRouter';
import { campaignHandlers } from './campaigns/campaignHandlers';
import { CampaignService } from './campaigns/CampaignService';
import { createFoundation, Foundation } from './createFoundation';
import { diagnoseDrills } from './diagnosis/diagnoseDrills';
import { exportHandlers } from './diagnosis/exportHandlers';
import { ExportStore } from './diagnosis/ExportStore';
import { LogAccess } from './diagnosis/LogAccess';
import { announceDrills } from './drills/announceDrills';
import { drillHandlers } from './drills/drillHandlers';
import { DrillService } from './drills/DrillService';
import { DrillWorker } from './drills/DrillWorker';
import { liveDrills } from './drills/liveDrills';
import { runDrills } from './drills/runDrills';
import { findDeployments } from './environments/findDeployments';
import { DocumentedRequests } from './experiments/DocumentedRequests';
import { experimentHandlers } from './experiments/experimentHandlers';
import { unofferedFaults } from './experiments/unofferedFaults';
import { ExperimentService } from './experiments/ExperimentService';
import { RequestSuggester } from './experiments/RequestSuggester';
import { ExperimentFolders } from './files/ExperimentFolders';
import { FileCompleter } from './files/FileCompleter';
import { fileHandlers } from './files/fileHandlers';
import { RepositoryFiles } from './files/RepositoryFiles';
import { serveSchemas } from './files/serveSchemas';
import { createFindingsFeature } from './findings/createFindingsFeature';
import { EvidenceStore } from './findings/EvidenceStore';
import { createFixesFeature } from './fixes/createFixesFeature';
import { PolicyJudge } from './gate/PolicyJudge';
import { outageHandlers } from './outages/outageHandlers';
import { ProviderRegistry } from './platform/ProviderRegistry';
import { createPlanningFeature } from './proposals/createPlanningFeature';
import { createRankingFeature } from './ranking/createRankingFeature';
import { Teams } from './ranking/Teams';
import { createSchedulesFeature } from './schedules/createSchedulesFeature';
import { createSeriesFeature } from './series/createSeriesFeature';
import { SERVICES } from './services';
import { setupHandlers } from './setup/setupHandlers';
import { signalHandlers } from './setup/signalHandlers';
import { summaryHandlers } from './summaries/summaryHandlers';
import { recordTrends } from './teams/recordTrends';
import { teamHandlers } from './teams/teamHandlers';
import { sweepHandlers } from './sweeps/sweepHandlers';
import { SweepService } from './sweeps/SweepService';

/** All that a replica does besides running drills. Each feature builds on those above it. */
async function startPortal(
  foundation: Foundation,
  worker: DrillWorker,
  providers: ProviderRegistry,
): Promise<void> {
  const {
    access,
    analysis,
    auth,
    catalog,
    context,
    httpRouter,
    knex,
    log,
    notifier,
    settings,
    store,
  } = foundation;
  registerPermissions(foundation.permissionsRegistry, catalog, auth);
  await log.follow(announceDrills(notifier, foundation.audit));
  await diagnoseDrills(foundation);

  const ranking = await createRankingFeature({
    ...foundation,
    traceSourceProviders: [...providers.traceSources.values()],
    incidentSourceProviders: [...providers.incidentSources.values()],
    findDeployments: (service, signal) =>
      findDeployments(foundation.environments, service, signal),
    unofferedFaults: (service, topology, signal) =>
      unofferedFaults(service, topology, context, signal),
    evidence: async topology =>
      (
        await new EvidenceStore(knex).read(topology)
      ).drills,
    drillWindows: () => store.faultWindows(new Date()),
    liveDrills: () => liveDrills(store),
  });
  const documented = new DocumentedRequests({ ...context, catalog, auth });
  const experiments = new ExperimentService(
    ranking,
    new RequestSuggester(documented, context.clock),
    context,
  );
  const drills = new DrillService({
    ...foundation,
    worker,
    experiments,
    maxActive: settings.limits.queuedDrills,
  });
  const logs = new LogAccess(access, store, new ExportStore(knex), analysis);
  const teams = new Teams(access, ranking.topology, context);
  const parts = {
    ...foundation,
    teams,
    worker,
    ranking,
    experiments,
    drills,
    logs,
  };

  const sweeps = new SweepService(parts);
  const repository = new RepositoryFiles(foundation.reader, context.clock);
  const files = {
    repository,
    folders: new ExperimentFolders(repository),
    completer: new FileCompleter(experiments, sweeps),
  };
  const policies = new PolicyJudge({ ...parts, ...files });
  const findings = await createFindingsFeature({ ...parts, policies });
  const series = await createSeriesFeature({
    ...parts,
    ...files,
    gateOf: findings.gateOf,
    limits: settings.limits,
  });
  const planning = await createPlanningFeature({
    ...parts,
    proposer: providers.proposer,
    tokensPerDay: settings.generation.tokensPerDay,
    findings: async entityRef =>
      (await findings.store.standing(entityRef)).map(({ title }) => title),
  });
  const schedules = await createSchedulesFeature({ ...parts, planning });
  const campaigns = new CampaignService({
    ...parts,
    ...series,
    planner: planning.planner,
  });

  const fixes = await createFixesFeature({ ...parts, findings });
  const trends = await recordTrends({ ...parts, findings });

  registerActions(foundation.actions, {
    ...parts,
    sweeps,
    withComparison: findings.withComparison,
    proposals: planning.proposals,
  });
  serveSchemas(httpRouter);
  httpRouter.use(notifier.signalChanges);
  httpRouter.use(
    createRouter(access, {
      ...setupHandlers(parts),
      ...ranking.handlers,
      ...experimentHandlers(parts),
      ...outageHandlers(parts),
      ...signalHandlers(parts),
      ...planning.handlers,
      ...drillHandlers({ ...parts, withComparison: findings.withComparison }),
      ...sweepHandlers({ ...parts, sweeps, catchUp: findings.catchUp }),
      ...exportHandlers(logs),
      ...fileHandlers({ ...parts, ...files }),
      ...findings.handlers,
      ...fixes.handlers,
      ...teamHandlers({ ...parts, findings, trends, survey: planning.survey }),
      ...summaryHandlers({ ...parts, findings }),
      ...series.handlers,
      ...schedules.handlers,
      ...campaignHandlers(campaigns, analysis),
    }),
  );
}

export const chaosPlugin = createBackendPlugin({
  pluginId: 'chaos',
  register(env) {
    const providers = new ProviderRegistry();
    addBuiltInProviders(providers);
    env.registerExtensionPoint(chaosExtensionPoint, providers);
    env.registerInit({
      deps: SERVICES,
      async init(services) {
        const foundation = await createFoundation(services, providers);
        const worker = await runDrills(foundation);
        const { role } = foundation.settings;
        if (role !== 'drills') await startPortal(foundation, worker, providers);
        // Last, so that a backend which fails to start injects nothing.
        if (role !== 'portal') worker.start();
      },
    });
  },
});
