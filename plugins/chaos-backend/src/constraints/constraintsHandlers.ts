import { InputError, NotAllowedError } from '@backstage/errors';
import { Clock, isoNow } from '@faultline/connectors';
import {
  constraintsJsonSchema,
  platformLimitsOf,
  wideningsOf,
} from '@faultline/core';
import { Service, ServiceConstraints } from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { Handlers } from '../api/Handlers';
import { Environments } from '../environments/ConfiguredEnvironment';
import { ConstraintSources } from './constraintsFor';
import { NarrowingStore } from './NarrowingStore';

export function constraintsHandlers(parts: {
  access: Access;
  audit: Audit;
  experiments: { serviceByRef(entityRef: string): Promise<Service> };
  narrowings: NarrowingStore;
  context: ConstraintSources & { clock: Clock; environments: Environments };
}): Handlers<'constraints'> {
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

  return {
    getConstraintsSchema: async () => ({ ...constraintsJsonSchema() }),
    getConstraints: async ({ caller, query }) =>
      describe(caller, await experiments.serviceByRef(query.entityRef)),
    async narrowConstraints({ caller, request, query: { entityRef }, body }) {
      const { narrowing, revision } = body;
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
      return describe(caller, service);
    },
  };
}
