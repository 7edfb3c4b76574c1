import { InputError } from '@backstage/errors';
import { within } from '@faultline/connectors';
import {
  buildExperiment,
  FaultOption,
  candidatesFor,
  Choices,
  Constraints,
  ExperimentSetting,
  isAsleep,
  ReachedService,
  replicasAllowed,
  selectReplicas,
  sendsLoad,
  shortestVisibleSeconds,
  titleOf,
  toBasicFault,
  usualFault,
  violationsOf,
} from '@faultline/core';
import {
  Deployment,
  Experiment,
  looksLikeProduction,
  Offer,
  Offers,
  Place,
  Service,
  Topology,
  UnavailableFault,
} from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import pLimit from 'p-limit';
import { constraintsFor } from '../constraints/constraintsFor';
import {
  chooseRunner,
  ConfiguredEnvironment,
} from '../environments/ConfiguredEnvironment';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { newPreviewId } from '../preflight/previewId';
import { RequestMix } from './DocumentedRequests';
import { reachProblem } from './reachProblem';
import { RequestsFor } from './RequestSuggester';

const LOOKUP_TIMEOUT_MS = 8000;
const CONCURRENT_CANDIDATES = 8;

export interface OfferInputs {
  service: Service;
  topology: Topology;
  reach: ReachedService[];
  place?: Place;
  requestsFor: RequestsFor;
}

interface Presence {
  configured: ConfiguredEnvironment;
  deployment?: Deployment;
  problem?: string;
}

export async function presenceIn(
  configured: ConfiguredEnvironment,
  service: Service,
  { environments }: Constraints,
  { clock }: DrillContext,
): Promise<Presence> {
  const { name } = configured.environment;
  if (looksLikeProduction(name))
    return {
      configured,
      problem: `${name} looks like production, where drills never run.`,
    };
  if (environments?.includes(name) === false)
    return {
      configured,
      problem: `The constraints do not allow drills in ${name}.`,
    };
  try {
    const deployment = await within(clock, LOOKUP_TIMEOUT_MS, signal =>
      configured.environment.find(service, signal),
    );
    return {
      configured,
      deployment,
      problem: deployment
        ? undefined
        : `${service.id} does not run in ${name}.`,
    };
  } catch (error) {
    return {
      configured,
      problem: `${name} could not be asked: ${messageOf(error)}`,
    };
  }
}

/** Turns each candidate into an experiment that a runner of this environment can do, or says why not. */
export class OfferMaker {
  private readonly peers = new Map<string, Promise<Peer>>();

  constructor(
    private readonly inputs: OfferInputs,
    private readonly configured: ConfiguredEnvironment,
    private readonly deployment: Deployment,
    private readonly constraints: Constraints,
    private readonly context: DrillContext,
  ) {}

  get setting(): ExperimentSetting {
    const { configured, deployment } = this;
    return {
      environment: configured.environment.name,
      // It wakes with one replica.
      deployment: isAsleep(deployment)
        ? { ...deployment, desiredReplicas: 1 }
        : deployment,
      minSeconds: configured.signals
        ? shortestVisibleSeconds(configured.signals)
        : 0,
    };
  }

  async make({
    target,
    faultType,
    reason,
  }: FaultOption): Promise<Offer | UnavailableFault> {
    const { configured, deployment, inputs, constraints } = this;
    const { clock } = this.context;
    const { setting } = this;
    const fault = usualFault(faultType, constraints, setting.minSeconds);
    const { requests, isGuess, whyNone } = await inputs.requestsFor(
      target,
      constraints,
      configured,
    );
    const experiment = buildExperiment(
      { target, fault, requests, isGuess },
      setting,
      constraints,
    );
    const title = titleOf(experiment);
    const unavailable = (why: string): UnavailableFault => ({
      title,
      faultType,
      dependency: target.dependency,
      reason: why,
    });

    const [violation] = violationsOf(experiment, constraints, deployment);
    if (violation)
      return unavailable(
        `The constraints do not allow it: ${violation.message}`,
      );
    if (isAsleep(deployment))
      return (
        this.whileAsleep({ title, reason, recommended: false, experiment }) ??
        unavailable(
          `${deployment.name} is scaled to zero, and this drill could not wake it or would have no replica within its blast radius.`,
        )
      );
    const replicas = selectReplicas(
      experiment.blastRadius.replicas,
      deployment,
    );
    if (replicas.length === 0)
      return unavailable(
        `No ready replica of ${deployment.name} is within the blast radius that the constraints allow.`,
      );
    try {
      const choice = await within(clock, LOOKUP_TIMEOUT_MS, async signal =>
        chooseRunner(
          configured,
          {
            drillId: newPreviewId(),
            fault: toBasicFault(fault),
            target: { service: inputs.service, deployment },
            dependency: target.dependency
              ? await this.peer(target.dependency, signal)
              : undefined,
            replicas,
            deadline: new Date(
              clock.now() + experiment.blastRadius.maxDurationSeconds * 1000,
            ).toISOString(),
          },
          undefined,
          signal,
        ),
      );
      if (!choice.runner) return unavailable(choice.whyNot);
      const caveat = whyNone
        ? ` It relies on existing traffic. ${whyNone}`
        : '';
      return {
        title,
        reason: reason + caveat,
        recommended: false,
        runner: choice.runner.name,
        experiment,
      };
    } catch (error) {
      return unavailable(messageOf(error));
    }
  }

  /** No runner can be asked without a replica, so that is left to the drill, once its load has woken one. */
  private whileAsleep(offer: Omit<Offer, 'runner'>): Offer | undefined {
    const { experiment } = offer;
    const { defaultRunner, runners } = this.configured;
    const runner = defaultRunner ?? runners.at(-1)?.name;
    const isPossible =
      sendsLoad(experiment) &&
      replicasAllowed(experiment.blastRadius.replicas, 1) > 0 &&
      toBasicFault(experiment.fault).type !== 'application';
    return runner && isPossible
      ? {
          ...offer,
          runner,
          reason: `${offer.reason} It is scaled to zero, so the drill's load wakes it first.`,
        }
      : undefined;
  }

  private peer(id: string, signal: AbortSignal): Promise<Peer> {
    const service = this.inputs.topology.services.find(
      candidate => candidate.id === id,
    )!;
    if (!this.peers.has(id))
      this.peers.set(
        id,
        this.configured.environment
          .find(service, signal)
          .then(deployment => ({ service, deployment })),
      );
    return this.peers.get(id)!;
  }
}

function whyNowhere(presences: Presence[], wanted: string | undefined): string {
  if (presences.length === 0)
    return "No environment is configured for drills. Add one to the backend's configuration, under chaos.environments.";
  const asked = presences.filter(
    ({ configured }) => !wanted || configured.environment.name === wanted,
  );
  if (asked.length === 0)
    return `environment: "${wanted}" is not one of: ${presences
      .map(({ configured }) => configured.environment.name)
      .join(', ')}.`;
  return `${asked
    .map(({ problem }) => problem)
    .join(
      ' ',
    )} On Kubernetes, an entity names its workload by the annotation backstage.io/kubernetes-id or backstage.io/kubernetes-label-selector.`;
}

/** What a service's experiments in one environment are made of, whichever faults can run there. */
export interface Ground {
  constraints: Constraints;
  setting: ExperimentSetting;
  requestsFor(target: Experiment['target']): Promise<RequestMix>;
}

/** In the wanted environment, or else in the first in which the service runs. Throws, with the reason, if there is none. */
export async function groundOf(
  inputs: OfferInputs,
  wanted: string | undefined,
  context: DrillContext,
): Promise<Ground> {
  const { presences, chosen } = await findPresence(inputs, wanted, context);
  if (!chosen) throw new InputError(whyNowhere(presences, wanted));
  const { configured, deployment } = chosen;
  const own = await constraintsFor(inputs.service, context, deployment);
  return {
    constraints: own,
    setting: new OfferMaker(inputs, configured, deployment!, own, context)
      .setting,
    requestsFor: target => inputs.requestsFor(target, own, configured),
  };
}

async function findPresence(
  { service }: OfferInputs,
  wanted: string | undefined,
  context: DrillContext,
): Promise<{ presences: Presence[]; chosen?: Presence }> {
  const constraints = await constraintsFor(service, context);
  const presences = await Promise.all(
    [...context.environments.values()].map(configured =>
      presenceIn(configured, service, constraints, context),
    ),
  );
  const chosen = presences.find(
    ({ configured, deployment }) =>
      deployment && (!wanted || configured.environment.name === wanted),
  );
  return { presences, chosen };
}

/** The experiments for a service in the wanted environment, or else in the first in which it runs, and what they are made of. */
export async function offersFor(
  inputs: OfferInputs,
  wanted: string | undefined,
  context: DrillContext,
): Promise<Offers & { choices?: Choices }> {
  const { service, topology, place } = inputs;
  const { presences, chosen } = await findPresence(inputs, wanted, context);
  const environments = presences.map(
    ({ configured: { environment }, problem }) => ({
      name: environment.name,
      type: environment.type,
      problem,
    }),
  );
  const tooWide = reachProblem(service.id, inputs.reach);
  if (!chosen || tooWide)
    return {
      service: service.id,
      environment: wanted,
      environments,
      offers: [],
      unavailable: [],
      problem: tooWide ?? whyNowhere(presences, wanted),
    };

  const own = await constraintsFor(service, context, chosen.deployment);
  const maker = new OfferMaker(
    inputs,
    chosen.configured,
    chosen.deployment!,
    own,
    context,
  );
  const limit = pLimit(CONCURRENT_CANDIDATES);
  const made = await Promise.all(
    candidatesFor(topology, service, place).map(candidate =>
      limit(() => maker.make(candidate)),
    ),
  );
  const offers = made.filter(item => 'experiment' in item);
  // A drill that brings its own load is sure to have traffic.
  const best =
    offers.find(offer => offer.experiment.workload.requests.length > 0) ??
    offers[0];
  return {
    service: service.id,
    environment: chosen.configured.environment.name,
    environments,
    offers: best
      ? [
          { ...best, recommended: true },
          ...offers.filter(offer => offer !== best),
        ]
      : [],
    unavailable: made.filter(item => 'faultType' in item),
    choices: best && {
      service: service.id,
      constraints: own,
      setting: maker.setting,
      options: await Promise.all(
        offers.map(async ({ reason, experiment: { target, fault } }) => {
          const { requests, isGuess } = await inputs.requestsFor(
            target,
            own,
            chosen.configured,
          );
          return {
            target,
            faultType: fault.type,
            reason,
            requests,
            isGuess,
            drills: 0,
          };
        }),
      ),
    },
    problem: best
      ? undefined
      : `No fault can be run on ${service.id} here. The reason for each is listed.`,
  };
}
