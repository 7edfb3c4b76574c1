import { JsonObject } from '@backstage/types';
import { Clock, sleep, within } from '@faultline/connectors';
import { Runner } from '@faultline/plugin-chaos-node';
import { messageOf } from '../../platform/messageOf';
import { Removal } from '../state/Removal';

const CALL_TIMEOUT_MS = 6000;
const POLL_MS = 200;
const REPEAT_MS = 1000;
/** How long after a create without a reply its object may still appear. The sweeper takes any later one. */
const LATE_CREATE_MS = 3000;

/** Removes a fault until the runner proves it absent. Time alone confirms nothing. It never throws. */
export async function removeFault(
  runner: Runner,
  state: JsonObject,
  {
    clock,
    seconds,
    createInDoubt,
  }: { clock: Clock; seconds: number; createInDoubt: boolean },
): Promise<Removal> {
  const start = clock.now();
  const watchUntil = start + (createInDoubt ? LATE_CREATE_MS : 0);
  let removedAt = -Infinity;
  let goneAt: number | undefined;
  let refusal: string | undefined;
  let doubt: string;
  for (;;) {
    const isLastWatch = clock.now() >= watchUntil;
    if (
      clock.now() - removedAt >= REPEAT_MS ||
      (isLastWatch && removedAt < watchUntil)
    ) {
      removedAt = clock.now();
      refusal = await within(clock, CALL_TIMEOUT_MS, signal =>
        runner.remove(state, signal),
      ).then(() => undefined, messageOf);
    }
    try {
      const seen = await within(clock, CALL_TIMEOUT_MS, signal =>
        runner.observe(state, signal),
      );
      goneAt = seen.status === 'absent' ? goneAt ?? clock.now() : undefined;
      if (goneAt !== undefined && isLastWatch) return { goneAt };
      doubt = seen.evidence;
    } catch (error) {
      doubt = `The runner cannot tell: ${messageOf(error)}`;
    }
    if (isLastWatch && clock.now() - start >= seconds * 1000)
      return {
        doubt: refusal ? `${doubt} Removing it failed: ${refusal}` : doubt,
      };
    await sleep(clock, POLL_MS);
  }
}
