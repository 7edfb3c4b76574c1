import {
  Constraints,
  listedRequests,
  reachOf,
  requestsFromRoutes,
} from '@faultline/core';
import { Experiment, Service, Topology } from '@faultline/plugin-chaos-common';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { DocumentedRequests, RequestMix } from './DocumentedRequests';

export type RequestsFor = (
  target: Experiment['target'],
  constraints: Constraints,
  configured: ConfiguredEnvironment,
) => Promise<RequestMix>;

/** Suggests request mixes: from traces that cross the target, or else from the constraints, or else from OpenAPI definitions. */
export class RequestSuggester {
  constructor(private readonly documented: DocumentedRequests) {}

  /** For one set of offers, which are all in one environment. */
  forService(topology: Topology, service: Service): RequestsFor {
    const reach = reachOf(topology, { service: service.id });
    const receivers = new Set(
      reach
        .filter(({ role }) => role !== 'dependency')
        .map(member => member.service.id),
    );
    const routes = topology.routes.filter(route =>
      receivers.has(route.service),
    );
    const providers = reach
      .filter(({ role }) => role === 'target' || role === 'entry-point')
      .map(member => member.service);
    let documented: Promise<RequestMix> | undefined;

    return async (target, constraints, configured) => {
      const listed = listedRequests(constraints, service.id);
      const traced = requestsFromRoutes(
        routes,
        target,
        constraints.workloads.allowWrites,
        listed,
      );
      const requests = [traced, listed].find(mix => mix.length > 0);
      if (requests) return { requests };
      return (documented ??= this.documented.mixFor(providers, configured));
    };
  }
}
