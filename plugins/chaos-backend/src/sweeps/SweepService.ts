import { InputError } from '@backstage/errors';
import {
  buildSweep,
  Choices,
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
import { SweepScope } from '../files/FileCompleter';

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
    const { constraints, setting, requests, calling } = await this.survey(
      service,
      environment,
    );
    const callers = await this.consenting(caller, calling, owner);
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

  start(
    caller: Caller,
    request: StartSweepRequest & { idempotencyKey?: string },
  ): Promise<DrillReport> {
    const { environment, loseWriteReplies, replay } = request;
    return this.parts.drills.start(caller, request, service =>
      this.offer(caller, service, { environment, loseWriteReplies, replay }),
    );
  }

  /** What every member of its owner is offered at least. */
  async ofOwner(service: Service, environment?: string): Promise<SweepScope> {
    const { requests, calling } = await this.survey(service, environment);
    const callers = calling
      .filter(({ entityRef, owner }) => entityRef && owner === service.owner)
      .map(({ id }) => id);
    return { requests, callers };
  }

  /** The routes to sweep, and the services that make calls behind them. */
  private async survey(
    service: Service,
    environment?: string,
  ): Promise<
    Pick<Choices, 'constraints' | 'setting'> & {
      requests: WorkloadRequest[];
      calling: Service[];
    }
  > {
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
    const calling = topology.services.filter(({ id }) =>
      edges.some(edge => edge.from === id),
    );
    return { constraints, setting, requests, calling };
  }

  private async consenting(
    caller: Caller,
    services: Service[],
    owner?: string,
  ): Promise<string[]> {
    const { access } = this.parts;
    const owners = owner ? await access.withAncestors([owner]) : undefined;
    const ids: string[] = [];
    for (const service of services)
      if (
        service.entityRef &&
        (!owners || owners.has(service.owner ?? '')) &&
        !(await access.whyMayNotRun(caller, service))
      )
        ids.push(service.id);
    return ids;
  }
}
