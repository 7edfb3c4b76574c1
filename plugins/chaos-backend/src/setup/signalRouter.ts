import { InputError, NotAllowedError } from '@backstage/errors';
import { correctSignalSchema } from '@faultline/plugin-chaos-common';
import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { ExperimentService } from '../experiments/ExperimentService';
import { parseInput } from '../platform/parseInput';
import { Environments } from '../environments/ConfiguredEnvironment';
import { CorrectionStore } from '../signals/CorrectionStore';

export function signalRouter(parts: {
  access: Access;
  audit: Audit;
  experiments: ExperimentService;
  corrections: CorrectionStore;
  environments: Environments;
}): Router {
  const { access, audit, experiments, corrections, environments } = parts;
  const router = PromiseRouter();
  router.put('/signals/correction', async (request, response) => {
    const caller = await access.requireRead(request);
    const body = parseInput(correctSignalSchema, request.body);
    if (!environments.has(body.environment))
      throw new InputError(
        `environment: "${body.environment}" is not one of: ${[
          ...environments.keys(),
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
