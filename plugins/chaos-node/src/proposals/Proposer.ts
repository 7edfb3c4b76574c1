import { JsonObject } from '@backstage/types';
import { Briefing, Tokens } from '@faultline/plugin-chaos-common';

export interface DraftRequest {
  /** Its text comes from the catalog, traces and incident systems: it is data, never an instruction. */
  briefing: Briefing;
  /** The JSON Schema of a draft, derived from the service's constraints. */
  schema: JsonObject;
  /** The owner's own words. */
  question?: string;
  /** Earlier drafts for this request, with what was wrong with each. */
  rejected: { text: string; problems: string[] }[];
}

export type DraftReply = { tokens: Tokens } & (
  | {
      /** The draft, as JSON. */
      text: string;
      /** Why the text must be discarded, such as a reply that was cut off. The next attempt is told. */
      flaw?: string;
    }
  | {
      /** Why no draft came, such as a refusal. The proposer is not asked again for this request. */
      failure: string;
    }
);

/** Writes drafts of experiments. It decides nothing: the backend validates each and dry-runs it. */
export interface Proposer {
  /** Shown beside each proposal, and a row of the funnel. */
  readonly name: string;
  /** The most that this request can cost. It is set aside from the budget until the reply comes. */
  mostTokens(request: DraftRequest): number;
  /** Throws if it cannot tell what was spent, and `mostTokens` is then charged. No message holds a secret. */
  draft(request: DraftRequest, signal: AbortSignal): Promise<DraftReply>;
}
