import { InputError, NotFoundError } from '@backstage/errors';
import {
  BreakingSet,
  Choices,
  combinationsFor,
  combinedOfferOf,
} from '@faultline/core';
import { CombinedOffers, Topology } from '@faultline/plugin-chaos-common';
import { ExperimentService } from '../experiments/ExperimentService';

/** The experiments of several faults around a service, in the environment of its own offers. */
export async function combinedOffersFor(
  { entityRef, environment }: { entityRef: string; environment?: string },
  parts: {
    experiments: ExperimentService;
    topology(): Promise<Topology>;
    breakingSets(service: string, environment: string): Promise<BreakingSet[]>;
  },
): Promise<CombinedOffers> {
  const { experiments } = parts;
  const service = await experiments.serviceByRef(entityRef);
  const own = await experiments.choices(service, environment);
  const combinations = combinationsFor(
    await parts.topology(),
    service.id,
    await parts.breakingSets(service.id, own.setting.environment),
  );
  const choices = new Map<string, Choices | undefined>([[service.id, own]]);
  for (const { call } of combinations.flatMap(({ steps }) => steps)) {
    if (choices.has(call.from)) continue;
    const found = await experiments
      .serviceById(call.from)
      .then(other => experiments.choices(other, own.setting.environment))
      .catch(error => {
        // It is not in the catalog, or cannot be drilled there.
        if (error instanceof InputError || error instanceof NotFoundError)
          return undefined;
        throw error;
      });
    choices.set(call.from, found);
  }
  return {
    offers: combinations.flatMap(
      each => combinedOfferOf(each, id => choices.get(id)) ?? [],
    ),
  };
}
