import { Clock, sleep, within } from '@faultline/connectors';
import { Deployment, LoadPlan } from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';

const PATIENCE_MS = 120_000;
const POLL_MS = 1000;
const RETRY_MS = 3000;
const CALL_TIMEOUT_MS = 15_000;

interface Waiting {
  environment: Environment;
  clock: Clock;
  signal: AbortSignal;
}

export function isScalingUp({
  autoscaler,
  desiredReplicas,
  replicas,
}: Deployment): boolean {
  return (
    !!autoscaler &&
    replicas.filter(({ ready }) => ready).length < desiredReplicas
  );
}

/** Replicas that an autoscaler has just asked for, as it may under the drill's own load, are waited for. */
export async function awaitScaling(
  targets: Required<Peer>[],
  { environment, clock, signal }: Waiting,
): Promise<void> {
  const until = clock.now() + PATIENCE_MS;
  for (const { service, deployment } of targets) {
    while (deployment.autoscaler && clock.now() < until && !signal.aborted) {
      // What cannot be read is left to pre-flight.
      const now = await within(
        clock,
        CALL_TIMEOUT_MS,
        call => environment.find(service, call),
        signal,
      ).catch(() => undefined);
      if (!now || !isScalingUp(now)) break;
      await sleep(clock, POLL_MS, signal);
    }
  }
}

/** Sends the drill's load until `isAwake`, which also covers the first scrape of the new replicas, or until that is hopeless. */
export async function wake(
  load: LoadPlan,
  isAwake: () => Promise<boolean>,
  { environment, clock, signal }: Waiting,
): Promise<void> {
  const deadline = new Date(clock.now() + 2 * PATIENCE_MS).toISOString();
  const run = await within(
    clock,
    PATIENCE_MS,
    call =>
      environment.load.start({ ...load, profile: undefined, deadline }, call),
    signal,
  );
  try {
    const until = clock.now() + PATIENCE_MS;
    do await sleep(clock, RETRY_MS, signal);
    while (!signal.aborted && !(await isAwake()) && clock.now() < until);
  } finally {
    // What this leaves is replaced by the drill's own load, or swept.
    await within(clock, CALL_TIMEOUT_MS, async () => run.stop()).catch(
      () => {},
    );
  }
}
