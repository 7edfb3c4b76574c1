import { outageOf, OutagePart, replicasIn } from '@faultline/core';
import {
  Deployment,
  FailureDomain,
  FailureDomainList,
  MAX_STEPS,
  Outage,
  OutageService,
  Service,
} from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';
import { countBy, uniq } from 'lodash';
import pLimit from 'p-limit';
import { Access, Caller } from '../access/Access';
import { constraintsFor } from '../constraints/constraintsFor';
import { requireEnvironment } from '../environments/requireEnvironment';
import {
  ExperimentService,
  TopologySource,
} from '../experiments/ExperimentService';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { newPreviewId } from '../preflight/previewId';
import { recheckStep } from '../preflight/recheckStep';
import { Survey, surveyServices } from './surveyServices';

/** A lost node stays lost. A kill is the next best, and needs no privilege. */
const FAULT_TYPES = ['pod-failure', 'pod-kill'] as const;
const SERVICES_AT_ONCE = 4;

export interface OutageParts {
  access: Access;
  context: DrillContext;
  experiments: ExperimentService;
  ranking: TopologySource;
}

interface Question {
  caller: Caller;
  environment: string;
  domain: FailureDomain;
}

type Decision = Pick<OutageService, 'faultType' | 'spared'> & {
  part?: OutagePart;
};

const workloadOf = ({ namespace, kind, name }: Deployment): string =>
  `${kind} ${namespace}/${name}`;

/** Turns the loss of a node or a zone into an experiment on the services that its caller may drill. */
export class OutagePlanner {
  constructor(private readonly parts: OutageParts) {}

  async domains(): Promise<FailureDomainList> {
    const lists = await Promise.all(
      [...this.parts.context.environments.values()].map(
        async ({ environment }) => {
          const { running, problems } = await this.survey(environment);
          const items = (['zone', 'node'] as const).flatMap(kind => {
            const names = running.flatMap(({ deployment }) =>
              uniq(deployment.replicas.flatMap(replica => replica[kind] ?? [])),
            );
            return Object.entries(countBy(names.sort())).map(
              ([name, services]) => ({
                environment: environment.name,
                domain: { kind, name },
                services,
              }),
            );
          });
          return { items, problems };
        },
      ),
    );
    return {
      items: lists.flatMap(({ items }) => items),
      problems: lists.flatMap(({ problems }) => problems),
    };
  }

  async plan(question: Question): Promise<Outage> {
    const { domain } = question;
    const { environments } = this.parts.context;
    requireEnvironment(environments, 'environment', question.environment);
    const { environment } = environments.get(question.environment)!;
    const { running, problems } = await this.survey(environment);
    const present = running
      .filter(({ deployment }) => replicasIn(domain, deployment).length > 0)
      .sort((a, b) => a.service.id.localeCompare(b.service.id, 'en'));
    const decisions = await this.decideAll(present, question);
    const parts = decisions.flatMap(({ part }) => part ?? []);
    return {
      services: present.map(({ service, deployment }, index) => {
        const inside = replicasIn(domain, deployment).map(({ name }) => name);
        const { faultType, spared } = decisions[index];
        return {
          service: service.id,
          entityRef: service.entityRef!,
          inside,
          remaining: deployment.replicas.filter(
            ({ name, ready }) => ready && !inside.includes(name),
          ).length,
          faultType,
          spared,
        };
      }),
      experiment: parts.length > 0 ? outageOf(domain, parts) : undefined,
      problems,
    };
  }

  private async survey(environment: Environment): Promise<Survey> {
    const { ranking, context } = this.parts;
    return environment.hasNodes
      ? surveyServices(
          environment,
          (await ranking.topology()).services,
          context.clock,
        )
      : { running: [], problems: [] };
  }

  private async decideAll(
    present: Required<Peer>[],
    question: Question,
  ): Promise<Decision[]> {
    const limit = pLimit(SERVICES_AT_ONCE);
    const taken = new Map<string, string>();
    const isFull = (): boolean => taken.size >= MAX_STEPS;
    const full = { spared: `A drill has at most ${MAX_STEPS} steps.` };
    const pending = present.map(peer =>
      limit(
        async (): Promise<Decision> =>
          isFull()
            ? full
            : this.decide(peer, question).catch(error => ({
                spared: messageOf(error),
              })),
      ),
    );
    const decisions: Decision[] = [];
    for (const [index, { service, deployment }] of present.entries()) {
      const decision = await pending[index];
      const twin = taken.get(workloadOf(deployment));
      if (twin)
        decisions.push({ spared: `Its replicas are those of ${twin}.` });
      else if (decision.part && isFull()) decisions.push(full);
      else {
        if (decision.part) taken.set(workloadOf(deployment), service.id);
        decisions.push(decision);
      }
    }
    return decisions;
  }

  private async decide(
    { service: known, deployment }: Required<Peer>,
    question: Question,
  ): Promise<Decision> {
    const { access, experiments, context } = this.parts;
    const service = await experiments.serviceById(known.id);
    const forbidden = await access.whyMayNotRun(question.caller, service);
    if (forbidden) return { spared: forbidden };
    const { offers, unavailable, problem } = await experiments.offers(
      service,
      question.environment,
    );
    const constraints = await constraintsFor(service, context, deployment);
    let spared = problem;
    for (const faultType of FAULT_TYPES) {
      const offer = offers.find(
        ({ experiment }) => experiment.fault.type === faultType,
      );
      const part = offer && { experiment: offer.experiment, constraints };
      spared = part
        ? await this.whyNot(service, part, question.domain)
        : unavailable.find(fault => fault.faultType === faultType)?.reason ??
          spared;
      if (part && !spared) return { faultType, part };
    }
    return { spared };
  }

  /** The checks that its step would meet, so that one service's blocker does not refuse the others. */
  private async whyNot(
    service: Service,
    part: OutagePart,
    domain: FailureDomain,
  ): Promise<string | undefined> {
    const { experiments, context } = this.parts;
    const spec = await experiments.specOf([service], outageOf(domain, [part]));
    const result = await recheckStep(
      { id: newPreviewId(), spec },
      { index: 0, latest: Infinity },
      context,
      new AbortController().signal,
    );
    if (!('blockers' in result)) return undefined;
    const [{ message, remedy }] = result.blockers;
    return `${message} ${remedy}`;
  }
}
