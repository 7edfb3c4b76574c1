import { ServiceUnavailableError } from '@backstage/errors';
import { systemClock, within } from '@faultline/connectors';

const TIMEOUT_MS = 10_000;

/** Calls another of Backstage's plugins, whose clients have no timeout of their own. */
export function ask<T>(whom: string, call: () => Promise<T>): Promise<T> {
  let given: AbortSignal;
  return within(systemClock, TIMEOUT_MS, signal => {
    given = signal;
    return call();
  }).catch(error => {
    if (!given.aborted) throw error;
    throw new ServiceUnavailableError(
      `Backstage's ${whom} did not answer within ${
        TIMEOUT_MS / 1000
      } s. Try again when it is back.`,
    );
  });
}
