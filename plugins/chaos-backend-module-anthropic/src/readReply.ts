import { DraftReply } from '@faultline/plugin-chaos-node';
import { z } from 'zod';

const count = z.int32().min(0);
/** The SDK does not check a reply, and another server may stand behind the base URL. */
const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  stop_details: z
    .object({
      category: z.string().nullish(),
      explanation: z.string().nullish(),
    })
    .nullish(),
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count.nullish(),
    cache_read_input_tokens: count.nullish(),
  }),
});

/** What another attempt can mend. */
const FLAWS = new Map([
  [
    'max_tokens',
    'The reply was cut off at its limit of tokens (maxTokens). Write shorter sentences.',
  ],
  [
    'model_context_window_exceeded',
    'The reply was cut off at the end of the context window. Write shorter sentences.',
  ],
  ['schema_enforcement_failed', 'The reply could not be held to the schema.'],
]);

/** `quote` makes the server's own words fit to show. */
export function readReply(
  reply: unknown,
  quote: (text: string) => string,
): DraftReply {
  const { data: message } = messageSchema.safeParse(reply);
  if (!message)
    throw new Error(
      'The answer is not one of the Messages API. Check chaos.generation.anthropic.baseUrl.',
    );
  const {
    content,
    usage,
    stop_reason: reason,
    stop_details: details,
  } = message;
  const tokens = {
    input:
      usage.input_tokens +
      (usage.cache_creation_input_tokens ?? 0) +
      (usage.cache_read_input_tokens ?? 0),
    output: usage.output_tokens,
  };
  const text = content
    .map(block => (block.type === 'text' ? block.text : ''))
    .join('');
  if (reason === 'refusal')
    return {
      tokens,
      failure: [
        details?.category
          ? `The model declined to answer, under the policy "${quote(
              details.category,
            )}".`
          : 'The model declined to answer.',
        quote(details?.explanation ?? ''),
        'Harmless questions can be declined too: try other words.',
      ]
        .filter(Boolean)
        .join(' '),
    };
  // Thinking counts towards the limit, and no plea for shorter sentences shortens it.
  const thought = content.some(block => block.type.endsWith('thinking'));
  if (reason === 'max_tokens' && (thought || !text))
    return {
      tokens,
      failure: `The model's thinking left no room for a draft within ${tokens.output} tokens. Raise chaos.generation.anthropic.maxTokens, or lower its effort.`,
    };
  return { text, flaw: FLAWS.get(reason ?? ''), tokens };
}
