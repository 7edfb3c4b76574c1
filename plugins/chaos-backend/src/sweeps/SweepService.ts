import { InputError } from '@backstage/errors';
import {
  buildSweep,
  edgesToSweep,
  listedRequests,
  tracedWrites,
} from '@faultline/core';
import {
  DrillReport,
  Experiment,
  Service,
  StartSweepRequest,
  SweepSettings,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { uniqBy } from 'lodash';
import { Access, Caller } from '../access/Access';
import { DrillService } from '../drills/DrillService';
import { ExperimentService } from '../experiments/ExperimentService';

const MAX_ROUTES = 50;
const MAX_CALLERS = 100;

interface SweepServiceParts {
  access: Access;
  drills: DrillService;
  experiments: ExperimentService;
  ranking: { topology(): Promise<Topology> };
}

/** Makes a service's sweep as wide as its starter's authority and the constraints allow. */
export class SweepService {
  constructor(private readonly parts: SweepServiceParts) {}

  /** Throws an `InputError`, with the reason, if there is none. With an `owner`, it keeps to that group's services. */
  async offer(
    caller: Caller,
    service: Service,
    {
      environment,
      owner,
      ...settings
    }: { environment?: string; owner?: string } & Partial<SweepSettings>,
  ): Promise<Experiment> {
    const { access } = this.parts;
    const owners = owner ? await access.withAncestors([owner]) : undefined;
    return this.widest(
      service,
      { environment, settings },
      async each =>
        (!owners || owners.has(each.owner ?? '')) &&
        !(await access.whyMayNotRun(caller, each)),
    );
  }

  /** The sweep of its owner's own services, which each of that group's members is offered at least. */
  ofOwner(service: Service, environment: string): Promise<Experiment> {
    return this.widest(
      service,
      { environment, settings: {} },
      async ({ owner }) => owner === service.owner,
    );
  }

  start(
    caller: Caller,
    request: StartSweepRequest & { idempotencyKey?: string },
  ): Promise<DrillReport> {
    const { environment, loseWriteReplies, replay } = request;
    return this.parts.drills.start(caller, request, service =>
      this.offer(caller, service, { environment, loseWriteReplies, replay }),
    );
  }

  private async widest(
    service: Service,
    {
      environment,
      settings,
    }: { environment?: string; settings: Partial<SweepSettings> },
    consents: (caller: Service) => Promise<boolean>,
  ): Promise<Experiment> {
    const { experiments, ranking } = this.parts;
    const topology = await ranking.topology();
    const { constraints, setting, options } = await experiments.choices(
      service,
      environment,
    );
    const requests = uniqBy(
      [
        // Whole and first, so that a journey keeps its steps in order.
        ...listedRequests(constraints, service.id),
        ...options.flatMap(option => option.requests),
        ...(constraints.workloads.allowWrites
          ? tracedWrites(topology.routes, service.id)
          : []),
      ].filter(({ script }) => !script),
      (request: WorkloadRequest) =>
        JSON.stringify([
          request.journey,
          request.service,
          request.method,
          request.path.split('?')[0],
        ]),
    ).slice(0, MAX_ROUTES);
    if (requests.length === 0)
      throw new InputError(
        `No request is known that reaches ${service.id}, and a sweep marks its own. Connect traces, or list some under workloads.requests in the constraints.`,
      );
    const edges = edgesToSweep(
      topology,
      service.id,
      requests.map(each => each.service),
    );
    if (edges.length === 0)
      throw new InputError(
        `No call is known behind the routes of ${service.id}. Connect traces, or declare its dependencies in the catalog.`,
      );
    const callers: string[] = [];
    for (const each of topology.services)
      if (
        each.entityRef &&
        edges.some(edge => edge.from === each.id) &&
        (await consents(each))
      )
        callers.push(each.id);
    if (callers.length === 0)
      throw new InputError(
        `The calls behind the routes of ${service.id} are made by services that you may not drill.`,
      );
    const experiment = buildSweep(
      {
        service: service.id,
        callers: callers.slice(0, MAX_CALLERS),
        requests,
        environment: setting.environment,
        namespace: setting.deployment.namespace,
        settings,
      },
      constraints,
    );
    if (experiment) return experiment;
    throw new InputError(
      'The constraints allow none of the faults that a sweep tries: http-error, partition, connection-timeout and latency.',
    );
  }
}
