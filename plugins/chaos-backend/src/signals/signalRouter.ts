import { InputError, NotAllowedError } from '@backstage/errors';
import { correctSignalSchema } from '@faultline/plugin-chaos-common';
import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { ExperimentService } from '../experiments/ExperimentService';
import { parseInput } from '../parseInput';
import { Sites } from '../sites/Site';
import { CorrectionStore } from './CorrectionStore';

export function signalRouter(parts: {
  access: Access;
  audit: Audit;
  experiments: ExperimentService;
  corrections: CorrectionStore;
  sites: Sites;
}): Router {
  const { access, audit, experiments, corrections, sites } = parts;
  const router = PromiseRouter();
  router.put('/signals/correction', async (request, response) => {
    const caller = await access.requireRead(request);
    const body = parseInput(correctSignalSchema, request.body);
    if (!sites.has(body.environment))
      throw new InputError(
        `environment: "${body.environment}" is not one of: ${[
          ...sites.keys(),
        ].join(', ')}.`,
      );
    const service = await experiments.serviceById(body.service);
    const meta = {
      ...body,
      by: caller.name,
      correction: JSON.stringify(body.correction),
    };
    await audit.around(
      { eventId: 'signal-correct', request, meta },
      async () => {
        const forbidden = await access.whyMayNotRun(caller, service);
        if (forbidden) throw new NotAllowedError(forbidden);
        await corrections.save(body);
      },
    );
    response.json(body);
  });
  return router;
}
