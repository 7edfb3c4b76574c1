import { checkLoadPlan, generateLoad } from '../generator/generateLoad';
import { LoadOptions } from '../generator/Pacer';
import { runK6 } from '../k6/runK6';
import { MixSender } from '../mix/MixSender';

/** Sends a plan's load until its deadline or the signal. Rejects, with the cause, if it cannot start. */
export async function sendLoad(options: LoadOptions): Promise<void> {
  const { plan, baseUrlOf, signal } = options;
  checkLoadPlan(plan);
  if (plan.requests[0].script) return runK6(options);
  const sender = new MixSender(plan.requests, baseUrlOf);
  signal?.addEventListener('abort', () => sender.close());
  await sender.prepare(plan.timeoutMs).catch(error => {
    sender.close();
    throw error;
  });
  return generateLoad(options, sender);
}
