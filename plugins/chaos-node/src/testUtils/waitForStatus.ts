import { JsonObject } from '@backstage/types';
import { FaultStatus } from '@faultline/plugin-chaos-common';
import { FaultObservation, Runner } from '../runners/Runner';
import { DEFAULT_TIMEOUT_MS, eventually } from './eventually';

/** Observes a fault until it has this status. On timeout, it reports the runner's last evidence. */
export function waitForStatus(
  runner: Runner,
  state: JsonObject,
  status: FaultStatus,
  timeoutMs: number = DEFAULT_TIMEOUT_MS,
): Promise<FaultObservation> {
  return eventually(async () => {
    const seen = await runner.observe(
      state,
      AbortSignal.timeout(DEFAULT_TIMEOUT_MS),
    );
    if (seen.status !== status) {
      throw new Error(
        `The fault is ${seen.status}, not ${status}: ${seen.evidence}`,
      );
    }
    return seen;
  }, timeoutMs);
}
