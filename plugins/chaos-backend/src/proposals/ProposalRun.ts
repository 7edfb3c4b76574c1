import { InputError } from '@backstage/errors';
import { Clock, within } from '@faultline/connectors';
import {
  deterministicDrafts,
  DeterministicRequest,
  draftSchemaOf,
  draftSequence,
  judgeDraft,
  withWishedTerms,
} from '@faultline/core';
import {
  Attempt,
  Check,
  Experiment,
  Proposal,
  Tokens,
} from '@faultline/plugin-chaos-common';
import {
  DraftReply,
  DraftRequest,
  Proposer,
} from '@faultline/plugin-chaos-node';
import { messageOf } from '../platform/messageOf';
import { TokenBudget } from './TokenBudget';

export const DETERMINISTIC = 'deterministic';
const MAX_ATTEMPTS = 3;
const ATTEMPT_TIMEOUT_MS = 90_000;
const MAX_PROBLEM_CHARACTERS = 500;
const NO_TOKENS: Tokens = { input: 0, output: 0 };

/** What pre-flight says of an experiment. */
export interface DryRun {
  /** Whether a runner can do the fault, and the cluster accepts it. */
  accepted: boolean;
  failed: Check[];
  /** Those of the failed checks that another draft could pass. */
  objections: Check[];
}

export interface ProposalTools {
  proposer?: Proposer;
  budget: Pick<TokenBudget, 'setAside' | 'perDay'>;
  clock: Clock;
  dryRun(experiment: Experiment): Promise<DryRun>;
}

type FaultOption = Pick<
  Proposal,
  'proposer' | 'chain' | 'experiment' | 'blockers'
>;
export type Outcome = FaultOption & Pick<Proposal, 'attempts' | 'notes'>;

/** One request's way from drafts to an experiment: the proposer's attempts, then seeded samples. */
export class ProposalRun {
  private readonly attempts: Attempt[] = [];
  private readonly notes: string[] = [];
  private readonly request: DeterministicRequest;
  private readonly terms: ReturnType<typeof withWishedTerms>;

  constructor(
    request: DeterministicRequest,
    private readonly tools: ProposalTools,
  ) {
    this.terms = withWishedTerms(request);
    this.request = this.terms.request;
  }

  async run(): Promise<Outcome> {
    const { proposer } = this.tools;
    const candidate =
      (await this.sequence()) ??
      (proposer && (await this.askProposer(proposer))) ??
      (await this.sample());
    this.notes.push(...this.terms.notesOn(candidate.experiment));
    return { ...candidate, attempts: this.attempts, notes: this.notes };
  }

  /** A proposer's draft has one fault, so a question that names several is answered by keywords. */
  private async sequence(): Promise<FaultOption | undefined> {
    const drafted = draftSequence(this.request);
    if (!drafted) return undefined;
    if ('problem' in drafted) {
      this.notes.push(
        `The question names several faults, and this has only one. ${drafted.problem}`,
      );
      return undefined;
    }
    this.notes.push(...drafted.notes);
    const attempt = { proposer: DETERMINISTIC, tokens: NO_TOKENS };
    return (await this.tryOut(drafted, attempt)).candidate;
  }

  private async askProposer(
    proposer: Proposer,
  ): Promise<FaultOption | undefined> {
    const { choices, briefing, question } = this.request;
    const schema = draftSchemaOf(choices, briefing);
    const rejected: DraftRequest['rejected'] = [];
    while (rejected.length < MAX_ATTEMPTS) {
      const reply = await this.draft(proposer, {
        briefing,
        schema,
        question,
        rejected: [...rejected],
      });
      if (!reply)
        return this.giveUp(
          `Too little is left of today's budget of ${this.tools.budget.perDay} tokens to ask ${proposer.name}`,
        );
      const attempt = { proposer: proposer.name, tokens: reply.tokens };
      if ('failure' in reply) {
        this.attempts.push({
          ...attempt,
          reached: null,
          problems: [reply.failure],
        });
        this.giveUp(`${proposer.name} gave no draft`);
        this.notes.push(reply.failure);
        return undefined;
      }
      if (reply.flaw)
        this.attempts.push({
          ...attempt,
          reached: 'generated',
          problems: [reply.flaw],
        });
      else {
        const judged = await this.judge(reply.text, attempt);
        if (judged?.keep) {
          this.notes.push(
            ...this.terms.notesOnModel(judged.candidate.experiment),
          );
          return judged.candidate;
        }
      }
      rejected.push({
        text: reply.text,
        problems: this.attempts.at(-1)!.problems,
      });
    }
    return this.giveUp(
      `${MAX_ATTEMPTS} drafts of ${proposer.name} were rejected`,
    );
  }

  private giveUp(cause: string): undefined {
    this.notes.push(
      `${cause}, so this is a seeded sample within the constraints.`,
    );
    return undefined;
  }

  /** Undefined if the budget does not allow it. */
  private async draft(
    proposer: Proposer,
    request: DraftRequest,
  ): Promise<DraftReply | undefined> {
    const { budget, clock } = this.tools;
    const settle = await budget.setAside(
      Math.ceil(proposer.mostTokens(request)),
    );
    if (!settle) return undefined;
    let reply: DraftReply;
    try {
      reply = await within(clock, ATTEMPT_TIMEOUT_MS, signal =>
        proposer.draft(request, signal),
      );
    } catch (error) {
      // What was spent is unknown, so what was set aside stays charged.
      return { failure: messageOf(error), tokens: NO_TOKENS };
    }
    await settle(reply.tokens.input + reply.tokens.output);
    return reply;
  }

  /** If the cluster accepts none, the closest is given with what blocks it. */
  private async sample(): Promise<FaultOption> {
    let closest: { candidate: FaultOption; notes: string[] } | undefined;
    let tried = 0;
    for (const { draft, notes } of deterministicDrafts(this.request)) {
      const judged = await this.judge(JSON.stringify(draft), {
        proposer: DETERMINISTIC,
        tokens: NO_TOKENS,
      });
      if (judged && (judged.keep || !closest))
        closest = { candidate: judged.candidate, notes };
      if (judged?.keep || ++tried === MAX_ATTEMPTS) break;
    }
    if (!closest)
      throw new InputError(
        `No experiment on ${
          this.request.choices.service
        } is within its constraints. ${
          this.attempts.at(-1)?.problems.join(' ') ??
          'The question may rule out all that they allow.'
        }`,
      );
    this.notes.push(...closest.notes);
    return closest.candidate;
  }

  /** Records the attempt. Undefined if the draft is outside the constraints: nothing of it is kept but its problems. */
  private async judge(
    text: string,
    attempt: Pick<Attempt, 'proposer' | 'tokens'>,
  ): Promise<{ candidate: FaultOption; keep: boolean } | undefined> {
    const judgement = judgeDraft(text, this.request);
    if (judgement.reached !== 'compliant') {
      this.attempts.push({ ...attempt, ...judgement });
      return undefined;
    }
    return this.tryOut(judgement, attempt);
  }

  private async tryOut(
    { chain, experiment }: Pick<FaultOption, 'chain' | 'experiment'>,
    attempt: Pick<Attempt, 'proposer' | 'tokens'>,
  ): Promise<{ candidate: FaultOption; keep: boolean }> {
    const { accepted, failed, objections } = await this.tools.dryRun(
      experiment,
    );
    const passed = failed.length === 0 ? 'usable' : 'accepted';
    const problems = objections.map(({ message }) =>
      message.slice(0, MAX_PROBLEM_CHARACTERS),
    );
    this.attempts.push({
      ...attempt,
      reached: accepted ? passed : 'compliant',
      problems,
    });
    // A halt, a rollout or stale signals would stop any other draft too, so they cost no further attempt.
    return {
      keep: objections.length === 0,
      candidate: {
        proposer: attempt.proposer,
        chain,
        experiment,
        blockers: failed,
      },
    };
  }
}
