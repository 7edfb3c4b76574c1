import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { jsonSchemaOutputFormat } from '@anthropic-ai/sdk/helpers/json-schema';
import { Config } from '@backstage/config';
import { describeIssues } from '@faultline/core';
import {
  DraftReply,
  DraftRequest,
  Proposer,
} from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { conversationOf, SYSTEM_PROMPT } from './conversationOf';

/** For the instructions that the API adds to a request with a schema. */
const OVERHEAD_TOKENS = 1000;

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

const count = z.int32().min(0);
/** The SDK does not check a reply, and another server may stand behind the base URL. */
const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count.nullish(),
    cache_read_input_tokens: count.nullish(),
  }),
});

const FLAWS = new Map([
  ['refusal', 'The model declined to answer.'],
  [
    'max_tokens',
    'The reply was cut off at its limit of tokens. Write shorter sentences.',
  ],
  [
    'model_context_window_exceeded',
    'The reply was cut off at the end of the context window. Write shorter sentences.',
  ],
  ['schema_enforcement_failed', 'The reply could not be held to the schema.'],
]);

const REMEDIES: Record<number, string> = {
  401: 'Check chaos.generation.anthropic.apiKey.',
  403: "Check the key's permissions.",
  404: 'Check chaos.generation.anthropic.model and baseUrl.',
  429: 'Its rate limit is reached. Try again later.',
  529: 'It is overloaded. Try again later.',
};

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
      maxRetries: 2,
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
    const { timeoutSeconds } = this.settings;
    const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
    let reply: unknown;
    try {
      reply = await this.client.messages.create(this.bodyOf(request), {
        signal: AbortSignal.any([signal, deadline]),
      });
    } catch (error) {
      if (error instanceof APIError && error.status)
        return {
          failure: this.describe(error),
          tokens: { input: 0, output: 0 },
        };
      throw new Error(
        deadline.aborted
          ? `The model's API gave no answer within ${timeoutSeconds} s.`
          : "The model's API could not be reached. Check chaos.generation.anthropic.baseUrl.",
      );
    }
    const { data: message } = messageSchema.safeParse(reply);
    if (!message)
      throw new Error(
        'The answer is not one of the Messages API. Check chaos.generation.anthropic.baseUrl.',
      );
    const { content, usage, stop_reason: stopReason } = message;
    return {
      text: content
        .map(block => (block.type === 'text' ? block.text : ''))
        .join(''),
      flaw: FLAWS.get(stopReason ?? ''),
      tokens: {
        input:
          usage.input_tokens +
          (usage.cache_creation_input_tokens ?? 0) +
          (usage.cache_read_input_tokens ?? 0),
        output: usage.output_tokens,
      },
    };
  }

  private bodyOf(
    request: DraftRequest,
  ): Anthropic.MessageCreateParamsNonStreaming {
    const { model, maxTokens, effort } = this.settings;
    // The SDK moves what the API does not take, such as numeric ranges, into descriptions.
    const { type, schema } = jsonSchemaOutputFormat(
      request.schema as { type: 'object' },
    );
    return {
      model,
      max_tokens: maxTokens,
      system: SYSTEM_PROMPT,
      messages: conversationOf(request),
      output_config: { format: { type, schema }, effort },
    };
  }

  /** Only a 400 is quoted, since nothing else tells what was wrong with the request. */
  private describe({ status, message }: APIError): string {
    const detail =
      status === 400
        ? message.replaceAll(this.settings.apiKey, '[key]').slice(0, 300)
        : REMEDIES[status!];
    return `The model's API answered ${status}. ${
      detail ?? 'Try again later.'
    }`;
  }
}
