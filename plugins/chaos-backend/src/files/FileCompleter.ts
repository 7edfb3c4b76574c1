import {
  completeExperiment,
  requestsOnRoutes,
  StepDefaults,
} from '@faultline/core';
import {
  Experiment,
  ExperimentFile,
  Service,
  WorkloadRequest,
  writtenStepsOf,
} from '@faultline/plugin-chaos-common';
import { Caller } from '../access/Access';
import { ExperimentService } from '../experiments/ExperimentService';
import { Ground } from '../experiments/offersFor';

export interface SweepScope {
  callers: string[];
  requests: WorkloadRequest[];
}

interface SweepOffers {
  ofOwner(service: Service, environment?: string): Promise<SweepScope>;
  offer(
    caller: Caller,
    service: Service,
    wanted: { environment?: string; owner?: string },
  ): Promise<Experiment>;
}

/** The file for another environment than it names, in which its namespaces mean nothing. */
export function movedTo(
  file: ExperimentFile,
  environment: string | undefined,
): ExperimentFile {
  const { namespace, ...bounds } = file.blastRadius ?? {};
  if (!environment || environment === bounds.environment) return file;
  if (!bounds.environment)
    return { ...file, blastRadius: { ...file.blastRadius, environment } };
  return {
    ...file,
    ...(file.steps && {
      steps: file.steps.map(({ namespace: _, ...step }) => step),
    }),
    blastRadius: { ...bounds, environment },
  };
}

/** Makes whole experiments of files, from what the portal would offer. It grants nothing: a start checks the rights. */
export class FileCompleter {
  constructor(
    private readonly experiments: ExperimentService,
    private readonly sweeps: SweepOffers,
  ) {}

  /** For each step. Without an environment in the file, all are in the first in which the first target runs. */
  async groundsOf(
    file: ExperimentFile,
  ): Promise<(Ground & { service: Service })[]> {
    const { experiments } = this;
    const found = new Map<string, Ground & { service: Service }>();
    let environment = file.blastRadius?.environment;
    const ids = writtenStepsOf(file).map(({ target }) => target.service);
    for (const id of new Set(ids)) {
      const service = await experiments.serviceById(id);
      const ground = await experiments.ground(service, environment);
      environment = ground.setting.environment;
      found.set(id, { ...ground, service });
    }
    return ids.map(id => found.get(id)!);
  }

  /** The least that a sweep's file is completed to, whoever starts it. */
  async scopeOf({
    target,
    fault,
    workload,
    blastRadius,
  }: ExperimentFile): Promise<SweepScope | undefined> {
    if (fault?.type !== 'sweep') return undefined;
    const [callers, requests] = [fault.callers, workload?.requests];
    if (callers && requests) return { callers, requests };
    const usual = await this.sweeps.ofOwner(
      await this.experiments.serviceById(target!.service),
      blastRadius?.environment,
    );
    return {
      callers: callers ?? usual.callers,
      requests: requests ?? usual.requests,
    };
  }

  /** With `routes`, it sends only those. With `owner`, a sweep that names no callers keeps to that group's. */
  async complete(
    caller: Caller,
    file: ExperimentFile,
    { routes, owner }: { routes?: string[]; owner?: string } = {},
  ): Promise<Experiment> {
    const grounds = await this.groundsOf(file);
    const stated = file.workload?.requests;
    const defaults = await Promise.all(
      writtenStepsOf(file).map(
        async ({ target, fault }, at): Promise<StepDefaults> => {
          const { service, requestsFor, ...ground } = grounds[at];
          if (stated && (fault.type !== 'sweep' || fault.callers))
            return { ...ground, requests: stated };
          if (fault.type !== 'sweep')
            return { ...ground, ...(await requestsFor(target)) };
          const sweep = await this.sweeps.offer(caller, service, {
            environment: ground.setting.environment,
            owner,
          });
          return {
            ...ground,
            requests: sweep.workload.requests,
            callers: sweep.fault.type === 'sweep' ? sweep.fault.callers : [],
          };
        },
      ),
    );
    if (!routes) return completeExperiment(file, defaults);
    const known = stated ?? defaults.flatMap(({ requests }) => requests);
    const requests = requestsOnRoutes(routes, known, grounds[0].service.id);
    return completeExperiment(
      { ...file, workload: { ...file.workload, requests } },
      defaults,
    );
  }
}
