import { randomInt, randomUUID } from 'node:crypto';
import { isoNow } from '@faultline/connectors';
import { briefingOf, titleOf } from '@faultline/core';
import {
  Experiment,
  Incident,
  Proposal,
  ProposalList,
  ProposalRequest,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Proposer } from '@faultline/plugin-chaos-node';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { CoveragePlanner } from '../coverage/CoveragePlanner';
import { DrillStore } from '../drills/store/DrillStore';
import { ExperimentService } from '../experiments/ExperimentService';
import { DrillContext } from '../preflight/DrillContext';
import { preflight } from '../preflight/preflight';
import { newPreviewId } from '../preflight/previewId';
import { DETERMINISTIC, DryRun, ProposalRun } from './ProposalRun';
import { ProposalStore } from './ProposalStore';
import { TokenBudget } from './TokenBudget';

const MAX_AT_ONCE = 8;
const RECENT_DRILLS = 20;

class TooManyProposalsError extends Error {
  readonly name = 'TooManyProposalsError';
  readonly statusCode = 429;
}

export interface ProposalServiceParts {
  access: Access;
  audit: Audit;
  context: DrillContext;
  experiments: ExperimentService;
  store: DrillStore;
  ranking: {
    topology(): Promise<Topology>;
    incidents(serviceId: string): Promise<Incident[]>;
  };
  /** The titles of a service's open findings. */
  findings(entityRef: string): Promise<string[]>;
  proposer?: Proposer;
  planner: CoveragePlanner;
  proposals: ProposalStore;
  budget: TokenBudget;
}

/** Proposes experiments on an owner's authority. It starts no drill. */
export class ProposalService {
  private running = 0;

  constructor(private readonly parts: ProposalServiceParts) {}

  async list(caller: Caller, entityRef: string): Promise<ProposalList> {
    const { access, experiments, proposals, proposer } = this.parts;
    const service = await experiments.serviceByRef(entityRef);
    return {
      proposer: proposer?.name ?? DETERMINISTIC,
      usesModel: proposer !== undefined,
      items: await proposals.list(service.entityRef!),
      forbidden: await access.whyMayNotRun(caller, service),
    };
  }

  propose(caller: Caller, request: ProposalRequest): Promise<Proposal> {
    const { access, audit, experiments } = this.parts;
    const meta = {
      by: caller.name,
      entityRef: request.entityRef,
      question: request.question,
    };
    return audit.around(
      { eventId: 'experiment-propose', request: caller.request, meta },
      async () => {
        const service = await experiments.serviceByRef(request.entityRef);
        await access.requireRun(caller, service);
        if (this.running >= MAX_AT_ONCE)
          throw new TooManyProposalsError(
            `${MAX_AT_ONCE} proposals are being written, which is the limit. Try again in a minute.`,
          );
        this.running += 1;
        try {
          return await this.write(caller, service, request);
        } finally {
          this.running -= 1;
        }
      },
      ({ id, title, proposer, tokens }) => ({
        proposalId: id,
        title,
        proposer,
        tokens: tokens.input + tokens.output,
      }),
    );
  }

  private async write(
    caller: Caller,
    service: Service,
    { question, environment, seed = randomInt(1_000_000) }: ProposalRequest,
  ): Promise<Proposal> {
    const { context, planner, ranking, store, proposals, proposer, budget } =
      this.parts;
    const entityRef = service.entityRef!;
    const { choices, cell, place } = await planner.next(
      service,
      environment,
      seed,
    );
    const briefing = briefingOf({
      service,
      choices,
      place,
      topology: await ranking.topology(),
      incidents: await ranking.incidents(service.id),
      findings: await this.parts.findings(entityRef),
      drills: (
        await store.list({
          entityRef,
          active: false,
          limit: RECENT_DRILLS,
          offset: 0,
        })
      ).items,
      cell: question ? undefined : cell,
    });
    const outcome = await new ProposalRun(
      { choices, briefing, question, planned: cell, seed },
      {
        proposer,
        budget,
        clock: context.clock,
        dryRun: experiment => this.dryRun(service, experiment),
      },
    ).run();
    const spent = (kind: 'input' | 'output'): number =>
      outcome.attempts.reduce((sum, { tokens }) => sum + tokens[kind], 0);
    const proposal: Proposal = {
      ...outcome,
      id: randomUUID(),
      entityRef,
      question,
      seed,
      createdBy: caller.name,
      createdAt: isoNow(context.clock),
      title: titleOf(outcome.experiment),
      tokens: { input: spent('input'), output: spent('output') },
    };
    await proposals.add(proposal);
    return proposal;
  }

  private async dryRun(
    service: Service,
    experiment: Experiment,
  ): Promise<DryRun> {
    const { experiments, context } = this.parts;
    const { checks, faultChecks, draft } = await preflight(
      newPreviewId(),
      await experiments.specOf([service], experiment),
      context,
    );
    const failed = checks.filter(check => !check.passed);
    return {
      accepted:
        draft.fault !== undefined && faultChecks.every(check => check.passed),
      failed,
      objections: failed.filter(
        check =>
          faultChecks.includes(check) || check.id === 'hypothesis-measurable',
      ),
    };
  }
}
