import { AuthService, SchedulerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  DrillReport,
  Gate,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { Handlers } from '../api/Handlers';
import { DrillService } from '../drills/DrillService';
import { toReport } from '../drills/state/toReport';
import { DrillLog } from '../drills/store/DrillLog';
import { ExperimentService } from '../experiments/ExperimentService';
import { GateStanding } from '../gate/planGate';
import { PolicyJudge } from '../gate/PolicyJudge';
import { Notifier } from '../notifications/Notifier';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { Team, Teams } from '../ranking/Teams';
import { Departures } from './Departures';
import { learnFrom, withComparison } from './DrillHistory';
import { EvidenceStore } from './EvidenceStore';
import { findingHandlers } from './findingHandlers';
import { FindingService } from './FindingService';
import { FindingStore } from './FindingStore';
import { noticesToCallers } from './noticesToCallers';
import { GateQuestion, ResilienceService } from './ResilienceService';
import { StaticChecks } from './StaticChecks';

export interface FindingsFeatureOptions {
  knex: Knex;
  config: Config;
  catalog: CatalogService;
  auth: AuthService;
  scheduler: SchedulerService;
  context: DrillContext;
  access: Access;
  audit: Audit;
  drills: DrillService;
  log: DrillLog;
  experiments: ExperimentService;
  teams: Teams;
  policies: PolicyJudge;
  notifier: Notifier;
  ranking: { topology(): Promise<Topology>; rerank(): Promise<void> };
}

export interface FindingsFeature {
  handlers: Handlers<'findings'>;
  store: FindingStore;
  /** By service id. */
  scores(services: Service[]): Promise<Map<string, number>>;
  /** Judged within a part of the topology, for those who ask about many. */
  gateWithin(service: Service, vicinity: Topology): Promise<Gate>;
  gateOf(service: Service, asked: GateQuestion): Promise<GateStanding>;
  countOpen(team: Team): Promise<number>;
  /** Resolves once every finished drill has been learnt from. */
  catchUp(): Promise<void>;
  withComparison(report: DrillReport): Promise<DrillReport>;
}

/** Findings, the resilience score and the gate: their routes and their upkeep. */
export async function createFindingsFeature(
  options: FindingsFeatureOptions,
): Promise<FindingsFeature> {
  const { knex, config, scheduler, context, ranking } = options;
  const { clock, logger, environments } = context;
  const [store, evidence] = [
    new FindingStore(knex, clock),
    new EvidenceStore(knex),
  ];
  const departures = new Departures({ ...options, clock });
  const checks = new StaticChecks(store, evidence, departures, context);
  const rerank = (): Promise<void> =>
    ranking
      .rerank()
      .catch(error =>
        logger.warn(
          `The ranking could not take in new evidence: ${messageOf(error)}`,
        ),
      );
  const catchUp = await options.log.follow({
    name: 'findings',
    types: ['done'],
    store: learnFrom,
    async react(entries) {
      for (const { drill } of entries)
        for (const notice of noticesToCallers(toReport(drill)))
          void options.notifier.notify(notice);
      if (entries.some(({ drill }) => drill.injections.length > 0))
        await rerank();
    },
  });

  await scheduler.scheduleTask({
    id: 'chaos-findings',
    frequency: { seconds: 15 },
    timeout: { minutes: 5 },
    async fn(signal) {
      const { services } = await ranking.topology();
      if (await checks.checkDue(services, signal)) await rerank();
      await departures.follow(services);
    },
  });

  const shared = {
    ...options,
    clock,
    findings: store,
    topology: ranking.topology,
  };
  const judging = { ...shared, evidence, checks, rerank };
  const resilience = new ResilienceService(judging);
  return {
    handlers: findingHandlers({
      ...options,
      environments,
      catchUp,
      findings: new FindingService({
        ...shared,
        appUrl: config.getOptionalString('app.baseUrl') ?? '',
      }),
      resilience,
    }),
    store,
    async scores(services) {
      await catchUp();
      return resilience.scores(services);
    },
    async gateWithin(service, vicinity) {
      const topology = async (): Promise<Topology> => vicinity;
      return (await new ResilienceService({ ...judging, topology }).of(service))
        .gate;
    },
    async gateOf(service, asked) {
      await catchUp();
      return resilience.examine(service, asked);
    },
    countOpen: team => store.count({ team, status: 'open' }),
    catchUp,
    async withComparison(report) {
      if (report.endedAt && report.sweep) await catchUp();
      return withComparison(knex, report);
    },
  };
}
