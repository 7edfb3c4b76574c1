import { Clock, sleep, within } from '@faultline/connectors';
import { Deployment } from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';
import { SweepDraft } from '../../preflight/preflightSweep';

const INTERVAL_MS = 2000;
const LOOKUP_TIMEOUT_MS = 5000;

function changeIn(
  { service, deployment: before }: Required<Peer>,
  now: Deployment | undefined,
  hasProxies: boolean,
): string | undefined {
  const replicas = new Map(now?.replicas.map(each => [each.name, each]));
  const hurt = before.replicas.find(({ name, ready, restarts }) => {
    const same = replicas.get(name);
    // An autoscaler may take a replica away, which harms nobody.
    if (!same) return !now || hasProxies;
    return ready && (!same.ready || same.restarts > restarts);
  });
  if (hurt)
    return `${hurt.name} of ${service.id} restarted, went away or stopped being ready.`;
  return hasProxies && replicas.size > before.replicas.length
    ? `${service.id} got a new replica, whose calls have no proxy.`
    : undefined;
}

/** Resolves with how a replica in a sweep's reach has changed, or with nothing when the signal aborts. */
export async function watchReplicas(
  environment: Environment,
  { running, callers }: SweepDraft,
  clock: Clock,
  outer: AbortSignal,
): Promise<string | undefined> {
  const look = async (peer: Required<Peer>): Promise<string | undefined> => {
    const now = await within(
      clock,
      LOOKUP_TIMEOUT_MS,
      signal => environment.find(peer.service, signal),
      outer,
    );
    return changeIn(
      peer,
      now,
      callers.some(caller => caller.peer === peer),
    );
  };
  for (
    await sleep(clock, INTERVAL_MS, outer);
    !outer.aborted;
    await sleep(clock, INTERVAL_MS, outer)
  ) {
    // The control group and the proxies' own answers still guard a sweep whose environment is silent.
    const changes = await Promise.all(
      running.map(peer => look(peer).catch(() => undefined)),
    );
    const change = changes.find(Boolean);
    if (change) return change;
  }
  return undefined;
}
