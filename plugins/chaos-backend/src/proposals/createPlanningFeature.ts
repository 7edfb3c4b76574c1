import { Knex } from 'knex';
import { Handlers } from '../api/Handlers';
import { constraintsHandlers } from '../constraints/constraintsHandlers';
import { NarrowingStore } from '../constraints/NarrowingStore';
import { CellSurvey, CellSurveyParts } from '../coverage/CellSurvey';
import { CoveragePlanner } from '../coverage/CoveragePlanner';
import { CoverageStore } from '../coverage/CoverageStore';
import { DrillLog } from '../drills/store/DrillLog';
import { latestSweep } from '../drills/store/sweepEvidence';
import { breakingSetsOf } from './breakingSetsOf';
import { combinedOffersFor } from './combinedOffersFor';
import { ProposalService, ProposalServiceParts } from './ProposalService';
import { ProposalStore } from './ProposalStore';
import { TokenBudget } from './TokenBudget';

export interface PlanningFeatureOptions
  extends Omit<
    ProposalServiceParts,
    'planner' | 'proposals' | 'budget' | 'ranking'
  > {
  /** Already migrated. */
  knex: Knex;
  log: DrillLog;
  narrowings: NarrowingStore;
  ranking: ProposalServiceParts['ranking'] & CellSurveyParts['ranking'];
  tokensPerDay: number;
}

export interface PlanningFeature {
  handlers: Handlers<'constraints' | 'coverage' | 'proposals'>;
  planner: CoveragePlanner;
  survey: CellSurvey;
  proposals: ProposalService;
}

/** Teams' constraints, coverage, plans and proposals, with their routes. */
export async function createPlanningFeature(
  options: PlanningFeatureOptions,
): Promise<PlanningFeature> {
  const { knex, context, experiments } = options;
  const survey = new CellSurvey({
    ...options,
    constraints: context.settings.constraints,
    coverage: await CoverageStore.create(knex, options.log),
  });
  const planner = new CoveragePlanner(survey, experiments);
  const [store, budget] = [
    new ProposalStore(knex),
    new TokenBudget(knex, context.clock, options.tokensPerDay),
  ];
  const proposals = new ProposalService({
    ...options,
    planner,
    proposals: store,
    budget,
  });

  const handlers: PlanningFeature['handlers'] = {
    ...constraintsHandlers(options),
    getCoverage: ({ query }) => survey.coverage(query),
    getPlan: ({ query }) => planner.plan(query),
    getCombinedOffers: ({ query }) =>
      combinedOffersFor(query, {
        experiments,
        topology: () => options.ranking.topology(),
        async breakingSets(service, environment) {
          const id = await latestSweep(knex, service, environment);
          return id ? breakingSetsOf(await options.store.drill(id)) : [];
        },
      }),
    getProposals: ({ caller, query }) =>
      proposals.list(caller, query.entityRef),
    propose: ({ caller, body }) => proposals.propose(caller, body),
    getFunnel: async () => ({
      proposers: await store.funnel(),
      tokens: await budget.status(),
    }),
  };
  return { handlers, planner, survey, proposals };
}
