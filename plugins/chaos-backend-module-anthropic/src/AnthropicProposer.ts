import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { jsonSchemaOutputFormat } from '@anthropic-ai/sdk/helpers/json-schema';
import { Config } from '@backstage/config';
import { anyDraftSchema, describeIssues } from '@faultline/core';
import {
  DraftReply,
  DraftRequest,
  Proposer,
} from '@faultline/plugin-chaos-node';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { askedWaitMs, describeError, mayPass, neverLeft } from './apiErrors';
import { conversationOf, SYSTEM_PROMPT } from './conversationOf';
import { readReply } from './readReply';

/** For the instructions that the API adds to a request with a schema. */
const OVERHEAD_TOKENS = 1000;
const BACK_OFF_MS = [500, 1000];
const NO_TOKENS = { input: 0, output: 0 };
const UNREACHABLE =
  "The model's API could not be reached. Check chaos.generation.anthropic.baseUrl.";

/** The API compiles each new schema, at a limited rate. So all requests share one, and a service's limits go into the prompt. */
const { type, schema } = jsonSchemaOutputFormat(
  anyDraftSchema() as { type: 'object' },
);

const settingsSchema = z.strictObject({
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'must be a key, on one line'),
  model: z.string().min(1).max(200).default('claude-sonnet-5-6'),
  baseUrl: z.url({ protocol: /^https?$/ }).default('https://api.anthropic.com'),
  maxTokens: z.coerce.number().int().min(256).max(16_000).default(4096),
  effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).optional(),
  timeoutSeconds: z.coerce.number().positive().max(85).default(60),
});

export class AnthropicProposer implements Proposer {
  readonly name: string;
  private readonly client: Anthropic;

  static fromConfig(config: Config): AnthropicProposer {
    const { data, error } = settingsSchema.safeParse(config.get());
    if (error)
      throw new Error(
        `Invalid configuration at chaos.generation.anthropic: ${describeIssues(
          error,
        )}`,
      );
    return new AnthropicProposer(data);
  }

  private constructor(
    private readonly settings: z.infer<typeof settingsSchema>,
  ) {
    this.name = settings.model;
    this.client = new Anthropic({
      apiKey: settings.apiKey,
      authToken: null,
      baseURL: settings.baseUrl,
      // The SDK would wait out any retry-after, even one that ends past our deadline.
      maxRetries: 0,
      openTelemetry: false,
      logLevel: 'off',
      // A redirect would take the key to another host.
      fetchOptions: { redirect: 'error' },
    });
  }

  /** No token is shorter than a byte. */
  mostTokens(request: DraftRequest): number {
    return (
      Buffer.byteLength(JSON.stringify(this.bodyOf(request))) +
      OVERHEAD_TOKENS +
      this.settings.maxTokens
    );
  }

  async draft(request: DraftRequest, signal: AbortSignal): Promise<DraftReply> {
    const { timeoutSeconds, apiKey } = this.settings;
    const quote = (text: string): string =>
      text.replaceAll(apiKey, '[key]').replace(/\p{C}/gu, ' ').slice(0, 300);
    const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
    let reply: unknown;
    try {
      reply = await this.send(request, AbortSignal.any([signal, deadline]));
    } catch (error) {
      if (error instanceof APIError && error.status)
        return { failure: describeError(error, quote), tokens: NO_TOKENS };
      if (neverLeft(error)) return { failure: UNREACHABLE, tokens: NO_TOKENS };
      throw new Error(
        deadline.aborted
          ? `The model's API gave no answer within ${timeoutSeconds} s.`
          : UNREACHABLE,
      );
    }
    return readReply(reply, quote);
  }

  /** Tries again only while that leaves the model half of its time. */
  private async send(
    request: DraftRequest,
    signal: AbortSignal,
  ): Promise<unknown> {
    const latest = Date.now() + (this.settings.timeoutSeconds * 1000) / 2;
    for (let retries = 0; ; retries++) {
      try {
        return await this.client.messages.create(this.bodyOf(request), {
          signal,
        });
      } catch (error) {
        if (!(error instanceof APIError && mayPass(error))) throw error;
        const waitMs = askedWaitMs(error) ?? BACK_OFF_MS[retries];
        if (retries === BACK_OFF_MS.length || Date.now() + waitMs > latest)
          throw error;
        await sleep(waitMs);
      }
    }
  }

  private bodyOf(
    request: DraftRequest,
  ): Anthropic.MessageCreateParamsNonStreaming {
    const { model, maxTokens, effort } = this.settings;
    return {
      model,
      max_tokens: maxTokens,
      system: SYSTEM_PROMPT,
      messages: conversationOf(request),
      output_config: { format: { type, schema }, effort },
    };
  }
}
