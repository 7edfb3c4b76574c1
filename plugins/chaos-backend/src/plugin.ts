import { randomUUID } from 'node:crypto';
import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { addBuiltInProviders, systemClock } from '@faultline/connectors';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { Access } from './access/Access';
import { Audit } from './access/Audit';
import { registerPermissions } from './access/ownerRule';
import { campaignHandlers } from './campaigns/campaignHandlers';
import { CampaignService } from './campaigns/CampaignService';
import { DrillListener } from './drills/DrillContext';
import { exportHandlers } from './diagnosis/exportHandlers';
import { ExportStore } from './diagnosis/ExportStore';
import { LogAccess } from './diagnosis/LogAccess';
import { registerActions } from './actions/registerActions';
import { createRouter } from './api/createRouter';
import { auditEnd, notifyUnconfirmed } from './drills/drillListeners';
import { drillHandlers } from './drills/drillHandlers';
import { DrillService } from './drills/DrillService';
import { DrillWorker } from './drills/DrillWorker';
import { scheduleUpkeep } from './drills/scheduleUpkeep';
import { DrillStore } from './drills/store/DrillStore';
import { LeaseStore } from './drills/store/LeaseStore';
import { SafetyStore } from './drills/store/SafetyStore';
import { Sweeper } from './drills/Sweeper';
import { experimentHandlers } from './experiments/experimentHandlers';
import { ExperimentService } from './experiments/ExperimentService';
import { DocumentedRequests } from './experiments/DocumentedRequests';
import { RequestSuggester } from './experiments/RequestSuggester';
import { createFindingsFeature } from './findings/createFindingsFeature';
import { EvidenceStore } from './findings/EvidenceStore';
import { analysisServiceRef } from './platform/AnalysisPool';
import { migrate } from './platform/migrate';
import { createPlanningFeature } from './proposals/createPlanningFeature';
import { NarrowingStore } from './constraints/NarrowingStore';
import { ProviderRegistry } from './platform/ProviderRegistry';
import { createRankingFeature } from './ranking/createRankingFeature';
import { createSchedulesFeature } from './schedules/createSchedulesFeature';
import { createSeriesFeature } from './series/createSeriesFeature';
import { readSettings } from './platform/readSettings';
import { setupHandlers } from './setup/setupHandlers';
import { CorrectionStore } from './signals/CorrectionStore';
import { signalHandlers } from './setup/signalHandlers';
import { createEnvironments } from './environments/createEnvironments';
import { findDeployments } from './environments/findDeployments';
import { Notifier } from './notifications/Notifier';
import { moveBuiltInSources } from './topology/builtInSources';

export const chaosPlugin = createBackendPlugin({
  pluginId: 'chaos',
  register(env) {
    const providers = new ProviderRegistry();
    addBuiltInProviders(providers);
    env.registerExtensionPoint(chaosExtensionPoint, providers);

    env.registerInit({
      deps: {
        actions: actionsRegistryServiceRef,
        analysis: analysisServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.rootLifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        signals: signalsServiceRef,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const {
          analysis,
          auth,
          catalog,
          config,
          database,
          lifecycle,
          logger,
          scheduler,
        } = services;
        moveBuiltInSources(providers, analysis);
        const settings = await readSettings(config);
        const environments = await createEnvironments(
          config,
          providers,
          logger,
        );
        const knex = await database.getClient();
        if (!database.migrations?.skip) await migrate(knex);

        const [store, safety, leases] = [
          new DrillStore(knex),
          new SafetyStore(knex),
          new LeaseStore(knex, randomUUID()),
        ];
        const audit = new Audit(services.auditor, logger);
        const access = new Access({ ...services, audit, settings });
        registerPermissions(services.permissionsRegistry, catalog, auth);

        const ranking = await createRankingFeature({
          ...{ knex, config, logger, scheduler, auth, catalog, access },
          analysis,
          traceSourceProviders: [...providers.traceSources.values()],
          incidentSourceProviders: [...providers.incidentSources.values()],
          findDeployments: (service, signal) =>
            findDeployments(environments, service, signal),
          evidence: async topology =>
            (
              await new EvidenceStore(knex).read(topology)
            ).drills,
          drillWindows: () => store.faultWindows(new Date()),
        });

        const narrowings = new NarrowingStore(knex);
        const corrections = new CorrectionStore(knex);
        const exportStore = new ExportStore(knex);
        const logs = new LogAccess(access, store, exportStore, analysis);
        const notifier = new Notifier({
          ...services,
          knex,
          clock: systemClock,
        });
        const context = {
          analysis,
          onStage: notifier.onStage,
          exports: exportStore,
          clock: systemClock,
          logger,
          settings,
          environments,
          safety,
          narrowings,
          corrections,
        };
        const listeners: DrillListener[] = [
          auditEnd(audit),
          notifyUnconfirmed(notifier),
        ];
        const worker = new DrillWorker(leases, context, {
          maxDrills: settings.limits.drillsPerBackend,
          listeners,
        });
        const requests = new RequestSuggester(
          new DocumentedRequests({
            analysis,
            catalog,
            auth,
            clock: context.clock,
          }),
        );
        const experiments = new ExperimentService(ranking, requests, context);
        const drills = new DrillService({
          context,
          store,
          safety,
          worker,
          experiments,
          access,
          audit,
          maxActive: settings.limits.queuedDrills,
        });
        const parts = {
          knex,
          scheduler,
          context,
          access,
          audit,
          drills,
          experiments,
          ranking,
        };
        const findings = await createFindingsFeature({ ...parts, config });
        const series = await createSeriesFeature({
          ...parts,
          worker,
          limits: settings.limits,
        });
        listeners.push(
          notifier.signalAfter(findings.catchUp),
          notifier.signalAfter(series.onDrillEnd),
        );
        const planning = createPlanningFeature({
          ...{ knex, access, audit, context, experiments, store, ranking },
          narrowings,
          proposer: providers.proposer,
          tokensPerDay: settings.generation.tokensPerDay,
          findings: async entityRef =>
            (await findings.store.standing(entityRef)).map(
              ({ title }) => title,
            ),
        });

        const schedules = await createSchedulesFeature({
          ...parts,
          ...{ auth, catalog, planning, settings, notifier, worker },
        });

        registerActions(services.actions, {
          ...parts,
          logs,
          proposals: planning.proposals,
        });

        const campaigns = new CampaignService({
          ...parts,
          ...series,
          worker,
          planner: planning.planner,
        });

        services.httpRouter.use(notifier.signalChanges);
        services.httpRouter.use(
          createRouter(access, {
            ...setupHandlers({ context, ranking, config }),
            ...ranking.handlers,
            ...experimentHandlers({ access, experiments, context, store }),
            ...signalHandlers({ ...parts, corrections, environments }),
            ...planning.handlers,
            ...drillHandlers({
              access,
              drills,
              withComparison: findings.withComparison,
              store,
              logs,
              safety,
            }),
            ...exportHandlers(logs),
            ...findings.handlers,
            ...series.handlers,
            ...schedules.handlers,
            ...campaignHandlers(campaigns, analysis),
          }),
        );

        await scheduleUpkeep(
          scheduler,
          new Sweeper({ ...context, leases, store, audit }),
          store,
          settings.limits,
        );
        worker.start();
        // Before the shutdown proper, which closes the database.
        lifecycle.addBeforeShutdownHook(() => worker.shutDown());
      },
    });
  },
});
