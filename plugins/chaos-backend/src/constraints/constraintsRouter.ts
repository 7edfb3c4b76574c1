import { InputError, NotAllowedError } from '@backstage/errors';
import { Clock, isoNow } from '@faultline/connectors';
import {
  constraintsJsonSchema,
  narrowingSchema,
  platformLimitsOf,
  wideningsOf,
} from '@faultline/core';
import { Service, ServiceConstraints } from '@faultline/plugin-chaos-common';
import { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { Environments } from '../environments/ConfiguredEnvironment';
import { entityRefSchema, parseInput } from '../platform/parseInput';
import { ConstraintSources } from './constraintsFor';
import { NarrowingStore } from './NarrowingStore';

const querySchema = z.object({ entityRef: entityRefSchema });
const bodySchema = z.strictObject({
  narrowing: narrowingSchema,
  revision: z.int32().min(0),
});

export function constraintsRouter(parts: {
  access: Access;
  audit: Audit;
  experiments: { serviceByRef(entityRef: string): Promise<Service> };
  narrowings: NarrowingStore;
  context: ConstraintSources & { clock: Clock; environments: Environments };
}): Router {
  const { access, audit, experiments, narrowings, context } = parts;
  const platform = context.settings.constraints;
  const environments = [...context.environments.keys()];

  async function whyMayNotNarrow(
    caller: Caller,
    service: Service,
  ): Promise<string | undefined> {
    const reason = await access.whyMayNotRun(caller, service);
    return (
      reason &&
      `Only those who may start a service's drills may change its limits. ${reason}`
    );
  }

  async function describe(
    caller: Caller,
    service: Service,
  ): Promise<ServiceConstraints> {
    return {
      platform: platformLimitsOf(platform, environments),
      ...(await narrowings.get(service.entityRef!)),
      forbidden: await whyMayNotNarrow(caller, service),
    };
  }

  const router = PromiseRouter();
  router.get('/constraints/schema', async (request, response) => {
    await access.requireRead(request);
    response.json(constraintsJsonSchema());
  });
  router.get('/constraints', async (request, response) => {
    const caller = await access.requireRead(request);
    const { entityRef } = parseInput(querySchema, request.query);
    response.json(
      await describe(caller, await experiments.serviceByRef(entityRef)),
    );
  });
  router.put('/constraints', async (request, response) => {
    const caller = await access.requireRead(request);
    const { entityRef } = parseInput(querySchema, request.query);
    const { narrowing, revision } = parseInput(bodySchema, request.body);
    const service = await experiments.serviceByRef(entityRef);
    const before = (await narrowings.get(service.entityRef!)).narrowing;
    const meta = {
      by: caller.name,
      entityRef,
      before: JSON.stringify(before),
      after: JSON.stringify(narrowing),
    };
    await audit.around(
      { eventId: 'constraints-narrow', request, meta },
      async () => {
        const forbidden = await whyMayNotNarrow(caller, service);
        if (forbidden) throw new NotAllowedError(forbidden);
        const widenings = wideningsOf(narrowing, platform, environments);
        if (widenings.length > 0)
          throw new InputError(
            `A team can narrow the constraints, but not widen them. ${widenings
              .slice(0, 20)
              .join(' ')}`,
          );
        await narrowings.save(service.entityRef!, {
          narrowing,
          revision,
          updatedBy: caller.name,
          updatedAt: isoNow(context.clock),
        });
      },
    );
    response.json(await describe(caller, service));
  });
  return router;
}
