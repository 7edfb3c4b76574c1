import { experimentSchema } from '@faultline/plugin-chaos-common';
import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { Access } from '../access/Access';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { PreflightContext } from '../preflight/PreflightContext';
import { ExperimentService } from './ExperimentService';
import { ActiveDrills, previewOf } from './previewOf';

const offersQuerySchema = z.object({
  entityRef: entityRefSchema,
  environment: z.string().max(253).optional(),
});
const previewBodySchema = z.strictObject({ experiment: experimentSchema });

export function experimentRouter(parts: {
  access: Access;
  experiments: ExperimentService;
  context: PreflightContext;
  store: ActiveDrills;
}): Router {
  const { access, experiments, context, store } = parts;
  const router = PromiseRouter();
  router.get('/experiments', async (request, response) => {
    const caller = await access.requireRead(request);
    const { entityRef, environment } = parseInput(
      offersQuerySchema,
      request.query,
    );
    const service = await experiments.serviceByRef(entityRef);
    const [offers, forbidden] = await Promise.all([
      experiments.offers(service, environment),
      access.whyMayNotRun(caller, service),
    ]);
    response.json({ ...offers, forbidden });
  });
  router.post('/previews', async (request, response) => {
    await access.requireRead(request);
    const { experiment } = parseInput(previewBodySchema, request.body);
    const subject = await experiments.subjectOf(
      await experiments.serviceById(experiment.target.service),
      experiment,
    );
    response.json(await previewOf(subject, context, store));
  });
  return router;
}
