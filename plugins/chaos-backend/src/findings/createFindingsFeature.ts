import { SchedulerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { DrillReport, Topology } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { Handlers } from '../api/Handlers';
import { DrillService } from '../drills/DrillService';
import { ExperimentService } from '../experiments/ExperimentService';
import { messageOf } from '../platform/messageOf';
import { serialised } from '../platform/serialised';
import { PreflightContext } from '../preflight/PreflightContext';
import { DrillHistory } from './DrillHistory';
import { EvidenceStore } from './EvidenceStore';
import { findingHandlers } from './findingHandlers';
import { FindingService } from './FindingService';
import { FindingStore } from './FindingStore';
import { ResilienceService } from './ResilienceService';
import { StaticChecks } from './StaticChecks';

export interface FindingsFeatureOptions {
  knex: Knex;
  config: Config;
  scheduler: SchedulerService;
  context: PreflightContext;
  access: Access;
  audit: Audit;
  drills: DrillService;
  experiments: ExperimentService;
  ranking: { topology(): Promise<Topology>; rerank(): Promise<void> };
}

export interface FindingsFeature {
  handlers: Handlers<'findings'>;
  store: FindingStore;
  /** Takes the drills that have ended into the findings and the ranking. */
  catchUp(): Promise<void>;
  withComparison(report: DrillReport): Promise<DrillReport>;
}

/** Findings, the resilience score and the gate: their routes and their upkeep. */
export async function createFindingsFeature(
  options: FindingsFeatureOptions,
): Promise<FindingsFeature> {
  const { knex, config, scheduler, context, ranking } = options;
  const { clock, logger, environments } = context;
  const [store, evidence, history] = [
    new FindingStore(knex, clock),
    new EvidenceStore(knex),
    new DrillHistory(knex),
  ];
  const checks = new StaticChecks(store, evidence, context);
  const rerank = (): Promise<void> =>
    ranking
      .rerank()
      .catch(error =>
        logger.warn(
          `The ranking could not take in new evidence: ${messageOf(error)}`,
        ),
      );
  const catchUp = serialised(async () => {
    if ((await history.catchUp()).some(report => report.injection))
      await rerank();
  });

  await scheduler.scheduleTask({
    id: 'chaos-findings',
    frequency: { seconds: 15 },
    timeout: { minutes: 5 },
    async fn(signal) {
      await catchUp();
      if (await checks.checkDue((await ranking.topology()).services, signal))
        await rerank();
    },
  });

  const shared = {
    ...options,
    clock,
    findings: store,
    topology: ranking.topology,
  };
  return {
    handlers: findingHandlers({
      ...options,
      environments,
      catchUp,
      findings: new FindingService({
        ...shared,
        appUrl: config.getOptionalString('app.baseUrl') ?? '',
      }),
      resilience: new ResilienceService({
        ...shared,
        evidence,
        checks,
        rerank,
      }),
    }),
    store,
    catchUp,
    withComparison: report => history.withComparison(report),
  };
}
