import {
  drillableDependencies,
  SUGGESTED_FAULTS,
  UnofferedFault,
} from '@faultline/core';
import {
  requestSchema,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { constraintsFor } from '../constraints/constraintsFor';
import { DrillContext } from '../preflight/DrillContext';
import { OfferMaker, presenceIn } from './offersFor';

const MAX_DEPENDENCIES = 25;

/** Of the faults that the ranking may suggest for a service, those that no environment offers. None where that cannot be told. */
export async function unofferedFaults(
  service: Service,
  topology: Topology,
  context: DrillContext,
  signal?: AbortSignal,
): Promise<UnofferedFault[]> {
  const { id } = service;
  const constraints = await constraintsFor(service, context);
  // Whether a runner has a fault does not depend on the load.
  const requests = [requestSchema.parse({ service: id, path: '/' })];
  const inputs = {
    service,
    topology,
    reach: [],
    requestsFor: async () => ({ requests }),
  };
  const makers: OfferMaker[] = [];
  for (const configured of context.environments.values()) {
    signal?.throwIfAborted();
    const { deployment } = await presenceIn(
      configured,
      service,
      constraints,
      context,
    );
    if (!deployment) continue;
    // A service that is down for now is offered nothing, which says nothing of its environment.
    if (!deployment.replicas.some(({ ready }) => ready)) return [];
    const own = await constraintsFor(service, context, deployment);
    makers.push(new OfferMaker(inputs, configured, deployment, own, context));
  }
  if (makers.length === 0) return [];

  const candidates: UnofferedFault[] = [
    ...SUGGESTED_FAULTS.service.map(fault => ({ service: id, fault })),
    ...drillableDependencies(topology, id)
      .slice(0, MAX_DEPENDENCIES)
      .flatMap(dependency =>
        SUGGESTED_FAULTS.edge.map(fault => ({
          service: id,
          dependency,
          fault,
        })),
      ),
  ];
  const unoffered: UnofferedFault[] = [];
  for (const candidate of candidates) {
    await nextTurn();
    signal?.throwIfAborted();
    const { fault: faultType, ...target } = candidate;
    const made = await Promise.all(
      makers.map(maker => maker.make({ target, faultType, reason: '' })),
    );
    if (!made.some(each => 'experiment' in each)) unoffered.push(candidate);
  }
  return unoffered;
}
