import { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { parseYamlAside } from '@faultline/connectors';
import {
  Constraints,
  listedRequests,
  reachOf,
  requestsFromOpenApi,
  requestsFromRoutes,
} from '@faultline/core';
import {
  Experiment,
  Service,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { messageOf } from '../messageOf';

const MAX_APIS = 5;
const MAX_DEFINITION_CHARACTERS = 500_000;

export type RequestsFor = (
  target: Experiment['target'],
  constraints: Constraints,
) => WorkloadRequest[];

/** Suggests request mixes: from traces that cross the target, or else from the constraints, or else from OpenAPI definitions. */
export class RequestSuggester {
  constructor(
    private readonly options: {
      catalog: CatalogService;
      auth: AuthService;
      logger: LoggerService;
    },
  ) {}

  async forService(topology: Topology, service: Service): Promise<RequestsFor> {
    const reach = reachOf(topology, { service: service.id });
    const receivers = new Set(
      reach
        .filter(({ role }) => role !== 'dependency')
        .map(member => member.service.id),
    );
    const routes = topology.routes.filter(route =>
      receivers.has(route.service),
    );
    const documented = await this.documented(
      reach
        .filter(({ role }) => role === 'target' || role === 'entry-point')
        .map(member => member.service),
    );
    return (target, constraints) => {
      const traced = requestsFromRoutes(
        routes,
        target,
        constraints.workloads.allowWrites,
      );
      const listed = listedRequests(constraints, service.id);
      return [traced, listed].find(mix => mix.length > 0) ?? documented;
    };
  }

  private async documented(services: Service[]): Promise<WorkloadRequest[]> {
    const { catalog, auth, logger } = this.options;
    const apis = services
      .flatMap(({ id, apiRefs = [] }) =>
        apiRefs.map(ref => ({ service: id, ref })),
      )
      .slice(0, MAX_APIS);
    if (apis.length === 0) return [];
    const { items } = await catalog.getEntitiesByRefs(
      {
        entityRefs: apis.map(({ ref }) => ref),
        fields: ['spec.type', 'spec.definition'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    const requests: WorkloadRequest[] = [];
    for (const [index, { service, ref }] of apis.entries()) {
      const { type, definition } = items[index]?.spec ?? {};
      if (type !== 'openapi' || typeof definition !== 'string') continue;
      try {
        if (definition.length > MAX_DEFINITION_CHARACTERS)
          throw new Error('It is larger than 500 KB.');
        const [document] = await parseYamlAside(ref, definition);
        requests.push(...requestsFromOpenApi(service, document));
      } catch (error) {
        logger.warn(
          `No requests are suggested from ${ref}: ${messageOf(error)}`,
        );
      }
    }
    return requests;
  }
}
