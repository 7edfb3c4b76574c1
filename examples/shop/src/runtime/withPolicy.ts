import { log } from './log';
import { Refusal } from './Route';
import { CallPolicy } from './settings';

export class CallError extends Error {
  /** `type` is the `error_type` of the metrics: a status code, or a word such as `timeout`. */
  constructor(dependency: string, readonly type: string) {
    super(`The call to ${dependency} failed: ${type}`);
  }
}

const RETRIED = /^(connection|UNAVAILABLE|5\d\d)$/;

/** Makes a call with the retries and the fallback that the variant allows. */
export async function withPolicy<T>(
  policy: CallPolicy,
  attempt: () => Promise<T>,
  fallback: () => T,
): Promise<T> {
  const started = Date.now();
  for (let retries = 0; ; retries++) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const retry =
        retries < policy.retries &&
        Date.now() - started < policy.timeoutMs / 4 &&
        error instanceof CallError &&
        RETRIED.test(error.type);
      if (retry) continue;
      if (!policy.fallback) throw error;
      log('warn', 'Used a fallback', { error: (error as Error).message });
      return fallback();
    }
  }
}
