import { InputError } from '@backstage/errors';
import {
  acceptRequestSchema,
  findingQuerySchema,
  revisionSchema,
} from '@faultline/plugin-chaos-common';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { Access } from '../access/Access';
import { groupRefSchema } from '../platform/groupRef';
import { ExperimentService } from '../experiments/ExperimentService';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { Environments } from '../environments/ConfiguredEnvironment';
import { FindingService } from './FindingService';
import { ResilienceService } from './ResilienceService';

const listQuerySchema = findingQuerySchema.extend({
  entityRef: entityRefSchema.optional(),
  owner: groupRefSchema.optional(),
});
const serviceQuerySchema = z.object({
  entityRef: entityRefSchema,
  environment: z.string().max(253).optional(),
});
const gateQuerySchema = serviceQuerySchema.extend({
  revision: revisionSchema.optional(),
});
const idSchema = z.object({
  id: z.string().regex(/^[0-9a-f]{32}$/, "must be a finding's id"),
});

const idOf = (request: Request): string =>
  parseInput(idSchema, request.params).id;

export function findingRouter(parts: {
  access: Access;
  experiments: ExperimentService;
  findings: FindingService;
  resilience: ResilienceService;
  environments: Environments;
  /** Every answer takes in the drills that have ended, whichever backend ran them. */
  catchUp(): Promise<void>;
}): Router {
  const { access, experiments, findings, resilience, environments, catchUp } =
    parts;
  const router = PromiseRouter();

  router.get('/findings', async (request, response) => {
    await access.requireRead(request);
    const filter = parseInput(listQuerySchema, request.query);
    await catchUp();
    response.json(await findings.list(filter));
  });
  router.post('/findings/:id/rerun', async (request, response) => {
    response
      .status(201)
      .json(
        await findings.rerun(await access.requireRead(request), idOf(request)),
      );
  });
  router.post('/findings/:id/accept', async (request, response) => {
    response.json(
      await findings.accept(
        await access.requireRead(request),
        idOf(request),
        parseInput(acceptRequestSchema, request.body ?? {}),
      ),
    );
  });
  router.post('/findings/:id/reopen', async (request, response) => {
    response.json(
      await findings.reopen(await access.requireRead(request), idOf(request)),
    );
  });

  router.get('/resilience', async (request, response) => {
    const caller = await access.requireRead(request);
    const service = await experiments.serviceByRef(
      parseInput(serviceQuerySchema, request.query).entityRef,
    );
    await catchUp();
    response.json({
      ...(await resilience.of(service)),
      forbidden: await access.whyMayNotRun(caller, service),
    });
  });
  router.get('/gate', async (request, response) => {
    await access.requireRead(request);
    const { entityRef, environment, revision } = parseInput(
      gateQuerySchema,
      request.query,
    );
    if (environment !== undefined && !environments.has(environment))
      throw new InputError(
        `environment: "${environment}" is not one of: ${
          [...environments.keys()].join(', ') || '(none is configured)'
        }.`,
      );
    const service = await experiments.serviceByRef(entityRef);
    await catchUp();
    response.json(
      (await resilience.of(service, { environment, revision })).gate,
    );
  });
  return router;
}
