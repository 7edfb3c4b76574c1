import { KubernetesValidatorFunctions } from '@backstage/catalog-model';
import { InputError, NotFoundError } from '@backstage/errors';
import { Choices, reachOf } from '@faultline/core';
import {
  entityRefSchema,
  Experiment,
  FaultType,
  Offers,
  Place,
  Service,
  targetsOf,
  Topology,
} from '@faultline/plugin-chaos-common';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { parseInput } from '../platform/parseInput';
import { DrillContext } from '../preflight/DrillContext';
import { DrillSpec } from '../preflight/DrillSpec';
import { fitToTopology } from './fitToTopology';
import { Ground, groundOf, OfferInputs, offersFor } from './offersFor';
import { RequestSuggester } from './RequestSuggester';

export interface TopologySource {
  topology(): Promise<Topology>;
  place(serviceId: string): Promise<Place | undefined>;
  /** Asks the catalog itself, so that the owner is current. */
  findService(entityRef: string): Promise<Service | undefined>;
}

/** Picks one of a service's offers. With no fault, it is the recommended one. */
export interface OfferChoice {
  entityRef: string;
  faultType?: FaultType;
  dependency?: string;
  environment?: string;
}

/** Finds services, generates their experiments, and fits an experiment to the topology. */
export class ExperimentService {
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly source: TopologySource,
    private readonly requests: RequestSuggester,
    private readonly context: DrillContext,
  ) {}

  async serviceByRef(ref: string): Promise<Service> {
    const { entityRef } = parseInput(z.object({ entityRef: entityRefSchema }), {
      entityRef: ref,
    });
    const service = await this.source.findService(entityRef);
    if (!service)
      throw new NotFoundError(
        `entityRef: the catalog has no Component or Resource ${entityRef}.`,
      );
    return service;
  }

  async serviceById(id: string): Promise<Service> {
    const entityRef = (await this.source.topology()).services.find(
      service => service.id === id,
    )?.entityRef;
    // An entity that is newer than the topology is most likely a component.
    const ref =
      entityRef ??
      (KubernetesValidatorFunctions.isValidObjectName(id) &&
        `component:default/${id}`);
    const service = ref ? await this.source.findService(ref) : undefined;
    if (service?.id !== id)
      throw new NotFoundError(
        `target.service: the catalog has no service "${id}". Drills run only on catalog entities.`,
      );
    return service;
  }

  async offers(service: Service, environment?: string): Promise<Offers> {
    const { choices, ...offers } = await this.examine(service, environment);
    return offers;
  }

  /** What the offers are made of. Throws, with the reason, if there is none. */
  async choices(service: Service, environment?: string): Promise<Choices> {
    const { choices, problem } = await this.examine(service, environment);
    if (!choices) throw new InputError(problem);
    return choices;
  }

  /** For an experiment that somebody wrote, which no runner is asked about yet. */
  async ground(service: Service, environment?: string): Promise<Ground> {
    return groundOf(await this.inputsOf(service), environment, this.context);
  }

  private async examine(
    service: Service,
    environment?: string,
  ): ReturnType<typeof offersFor> {
    return offersFor(await this.inputsOf(service), environment, this.context);
  }

  private async inputsOf(service: Service): Promise<OfferInputs> {
    // Each walks the whole topology, and a plan asks for 100. A Stop must get in between them.
    await this.oneAtATime(() => nextTurn());
    const [topology, place] = [
      await this.source.topology(),
      await this.source.place(service.id),
    ];
    const reach = reachOf(topology, { service: service.id });
    const requestsFor = this.requests.forService(topology, service, reach);
    return { service, topology, place, reach, requestsFor };
  }

  async choose(
    service: Service,
    { faultType, dependency, environment }: OfferChoice,
  ): Promise<Experiment> {
    const { offers, unavailable, problem } = await this.offers(
      service,
      environment,
    );
    const matches = (type: FaultType, edge?: string): boolean =>
      (!faultType || type === faultType) &&
      (!dependency || edge === dependency);
    const offer = offers.find(({ experiment }) =>
      matches(experiment.fault.type, experiment.target.dependency),
    );
    if (offer) return offer.experiment;
    const refused = unavailable.find(fault =>
      matches(fault.faultType, fault.dependency),
    );
    const offered = [
      ...new Set(offers.map(({ experiment }) => experiment.fault.type)),
    ].join(', ');
    throw new InputError(
      problem ??
        (refused
          ? `"${refused.title}" is not offered. ${refused.reason}`
          : `No such drill is offered for ${service.id}. Its faults are: ${offered}.`),
    );
  }

  /** The services that get a fault, each with its owner as of now. */
  targetsOf(experiment: Experiment): Promise<Service[]> {
    return Promise.all(targetsOf(experiment).map(id => this.serviceById(id)));
  }

  /** Throws, naming the field, if the experiment does not fit the topology or has a step on another service. */
  async specOf(targets: Service[], experiment: Experiment): Promise<DrillSpec> {
    return fitToTopology(experiment, targets, await this.source.topology());
  }
}
