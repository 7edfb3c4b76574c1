import { Clock, within } from '@faultline/connectors';
import {
  Constraints,
  consumerOf,
  listedRequests,
  ReachedService,
  reachesWithout,
  reachOf,
  requestsFromRoutes,
  withProducers,
} from '@faultline/core';
import { Experiment, Service, Topology } from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { DocumentedRequests, RequestMix } from './DocumentedRequests';

const LOOKUP_TIMEOUT_MS = 5000;
const CONCURRENT_LOOKUPS = 8;

export type RequestsFor = (
  target: Experiment['target'],
  constraints: Constraints,
  configured: ConfiguredEnvironment,
) => Promise<RequestMix>;

/** Requests that make messages for a consumer. A guessed read would make none. */
function feedingMix(
  { routes }: Topology,
  reach: ReachedService[],
  broker: string,
  constraints: Constraints,
): RequestMix {
  const { id } = reach[0].service;
  const listed = listedRequests(constraints, id);
  const { allowWrites } = constraints.workloads;
  const open = routes.filter(route =>
    reach.some(
      ({ service, role }) =>
        service.id === route.service && role !== 'dependency',
    ),
  );
  // Traces do not always lead from a producer on to its consumer.
  const [leading, publishing] = [
    { service: id, dependency: broker },
    { service: broker },
  ].map(target => requestsFromRoutes(open, target, allowWrites, listed));
  const requests = [leading, listed, publishing].find(mix => mix.length > 0);
  return requests
    ? { requests }
    : {
        requests: [],
        whyNone: `No request is known to make a message for ${id}. List one under workloads.requests in the constraints${
          allowWrites ? '' : ', and set workloads.allowWrites if it is a write'
        }.`,
      };
}

/** Suggests request mixes: from traces that cross the target, or else from the constraints, or else from OpenAPI definitions. */
export class RequestSuggester {
  constructor(
    private readonly documented: DocumentedRequests,
    private readonly clock: Clock,
  ) {}

  /** For one set of offers, which are all in one environment. */
  forService(
    topology: Topology,
    service: Service,
    reach = reachOf(topology, { service: service.id }),
  ): RequestsFor {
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
    const onTheWay = new Set(
      routes.flatMap(route => route.crosses.map(edge => edge.from)),
    );
    const callers = reach
      .filter(({ role }) => role === 'caller' || role === 'entry-point')
      .map(member => member.service)
      .filter(({ id }) => onTheWay.has(id));
    let absent: Promise<Set<string>> | undefined;
    let documented: Promise<RequestMix> | undefined;

    return async (target, constraints, configured) => {
      const listed = listedRequests(constraints, service.id);
      const consumer = consumerOf(topology, target, listed);
      if (consumer)
        return feedingMix(
          topology,
          withProducers(reach, topology, consumer),
          consumer.broker,
          constraints,
        );
      const away = await (absent ??= this.absentFrom(configured, callers));
      // Traces may come from a fuller environment. A caller that is not found may still run out of sight.
      const passable = routes.filter(route =>
        reachesWithout(route, service.id, away),
      );
      const traced = [passable, routes].map(some =>
        requestsFromRoutes(
          some,
          target,
          constraints.workloads.allowWrites,
          listed,
        ),
      );
      const requests = [...traced, listed].find(mix => mix.length > 0);
      if (requests) return { requests };
      return (documented ??= this.documented.mixFor(providers, configured));
    };
  }

  /** Those of these services that the environment says it does not run. */
  private async absentFrom(
    { environment }: ConfiguredEnvironment,
    services: Service[],
  ): Promise<Set<string>> {
    const absent = new Set<string>();
    const limit = pLimit(CONCURRENT_LOOKUPS);
    await within(this.clock, LOOKUP_TIMEOUT_MS, signal =>
      Promise.allSettled(
        services.map(service =>
          limit(async () => {
            signal.throwIfAborted();
            if (!(await environment.find(service, signal)))
              absent.add(service.id);
          }),
        ),
      ),
    ).catch(() => {});
    return absent;
  }
}
