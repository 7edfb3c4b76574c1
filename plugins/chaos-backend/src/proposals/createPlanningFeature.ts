import {
  Funnel,
  proposalRequestSchema,
  seedSchema,
} from '@faultline/plugin-chaos-common';
import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Knex } from 'knex';
import { z } from 'zod';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { constraintsRouter } from '../constraints/constraintsRouter';
import { NarrowingStore } from '../constraints/NarrowingStore';
import { CellSurvey, CellSurveyParts } from '../coverage/CellSurvey';
import { CoverageStore } from '../coverage/CoverageStore';
import { CoveragePlanner } from '../coverage/CoveragePlanner';
import { ProposalService, ProposalServiceParts } from './ProposalService';
import { ProposalStore } from './ProposalStore';
import { TokenBudget } from './TokenBudget';

const filterSchema = z.object({
  owner: z.string().max(300).optional(),
  system: z.string().max(300).optional(),
  entityRef: entityRefSchema.optional(),
  environment: z.string().max(253).optional(),
});
const planQuerySchema = filterSchema.extend({
  count: z.coerce.number().int().min(1).max(500).default(10),
  seed: z.coerce.number().pipe(seedSchema).default(0),
});
const serviceQuerySchema = z.object({ entityRef: entityRefSchema });

export interface PlanningFeatureOptions
  extends Omit<
    ProposalServiceParts,
    'planner' | 'proposals' | 'budget' | 'ranking'
  > {
  /** Already migrated. */
  knex: Knex;
  narrowings: NarrowingStore;
  ranking: ProposalServiceParts['ranking'] & CellSurveyParts['ranking'];
  tokensPerDay: number;
}

export interface PlanningFeature {
  router: Router;
  planner: CoveragePlanner;
  survey: CellSurvey;
  proposals: ProposalService;
}

/** Teams' constraints, coverage, plans and proposals, with their routes. */
export function createPlanningFeature(
  options: PlanningFeatureOptions,
): PlanningFeature {
  const { knex, access, context, experiments } = options;
  const survey = new CellSurvey({
    ...options,
    constraints: context.settings.constraints,
    coverage: new CoverageStore(knex),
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

  const router = PromiseRouter();
  router.use(constraintsRouter(options));
  router.get('/coverage', async (request, response) => {
    await access.requireRead(request);
    response.json(
      await survey.coverage(parseInput(filterSchema, request.query)),
    );
  });
  router.get('/plan', async (request, response) => {
    await access.requireRead(request);
    response.json(
      await planner.plan(parseInput(planQuerySchema, request.query)),
    );
  });
  router.get('/proposals', async (request, response) => {
    const caller = await access.requireRead(request);
    response.json(
      await proposals.list(
        caller,
        parseInput(serviceQuerySchema, request.query).entityRef,
      ),
    );
  });
  router.post('/proposals', async (request, response) => {
    const caller = await access.requireRead(request);
    response
      .status(201)
      .json(
        await proposals.propose(
          caller,
          parseInput(proposalRequestSchema, request.body),
        ),
      );
  });
  router.get('/funnel', async (request, response) => {
    await access.requireRead(request);
    const funnel: Funnel = {
      proposers: await store.funnel(),
      tokens: await budget.status(),
    };
    response.json(funnel);
  });
  return { router, planner, survey, proposals };
}
