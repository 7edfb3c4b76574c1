import { APIError } from '@anthropic-ai/sdk';

/** By the error's code or, failing that, its status. */
const CAUSES = new Map<unknown, string>([
  [
    'schema_compilation_rate_limit_exceeded',
    "The organisation's limit on compiling schemas is reached.",
  ],
  [
    'enforced_spend_limit_reached',
    "The organisation's spending limit is reached.",
  ],
  [401, 'Check chaos.generation.anthropic.apiKey.'],
  [403, "Check the key's permissions."],
  [404, 'Check chaos.generation.anthropic.model and baseUrl.'],
  [429, 'Its rate limit is reached.'],
  [529, 'It is overloaded.'],
]);

const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'];

export function mayPass({ status = 0, headers }: APIError): boolean {
  if (headers?.get('x-should-retry') === 'false') return false;
  return [408, 409, 429].includes(status) || status >= 500;
}

/** How long the API asks us to wait, if it says. */
export function askedWaitMs({ headers }: APIError): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  return [
    Number(headers?.get('retry-after-ms')),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(ms => ms > 0);
}

/** Only a 400 is quoted, since nothing else tells what was wrong with the request. */
export function describeError(
  error: APIError,
  quote: (text: string) => string,
): string {
  const { status, errorCode, message } = error;
  const waitMs = askedWaitMs(error);
  return [
    `The model's API answered ${status}.`,
    CAUSES.get(errorCode) ??
      (status === 400 ? quote(message) : CAUSES.get(status)),
    mayPass(error) &&
      `Try again ${waitMs ? `in ${Math.ceil(waitMs / 1000)} s` : 'later'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Whether the request never left, and so cost nothing. */
export function neverLeft(error: unknown): boolean {
  const { code = '', cause } = (error ?? {}) as {
    code?: string;
    cause?: unknown;
  };
  return NEVER_CONNECTED.includes(code) || (!!cause && neverLeft(cause));
}
