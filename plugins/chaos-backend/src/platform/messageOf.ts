import { isError } from '@backstage/errors';

/** An error's message, as a sentence. */
export function messageOf(error: unknown): string {
  const message = isError(error) ? error.message : String(error);
  return /[.!?]$/.test(message) ? message : `${message}.`;
}
