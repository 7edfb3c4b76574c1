import {
  drillIdIn,
  Environment,
  faultName,
  Leftover,
} from '@faultline/plugin-chaos-node';
import { HookEndpoint } from './HookEndpoint';
import { HookState } from './HookState';

async function leftoversAt(
  environment: Environment,
  endpoint: HookEndpoint,
  signal: AbortSignal,
): Promise<Leftover[]> {
  const service = { id: endpoint.service, annotations: {} };
  const deployment = endpoint.fixed
    ? { namespace: '', replicas: [] }
    : await environment.find(service, signal);
  if (!deployment) return [];
  const { namespace } = deployment;
  const leftovers: Leftover[] = [];
  const names = deployment.replicas.map(({ name }) => name);
  for (const address of endpoint.addresses(namespace, names)) {
    const { active } = await endpoint.list(address, signal);
    const replicas = address.replica ? [address.replica] : [];
    for (const { id, name, expiresAt: deadline } of active) {
      const drillId = drillIdIn(id);
      const state: HookState = {
        service,
        namespace,
        replicas,
        id,
        name,
        deadline,
      };
      if (drillId && id === faultName(drillId))
        leftovers.push({ drillId, state, deadline });
    }
  }
  return leftovers;
}

/** Our faults among those that the hooks list. */
export async function findLeftovers(
  environment: Environment,
  endpoints: HookEndpoint[],
  signal: AbortSignal,
): Promise<Leftover[]> {
  const searches = await Promise.allSettled(
    endpoints.map(endpoint => leftoversAt(environment, endpoint, signal)),
  );
  const found = searches.flatMap(search =>
    search.status === 'fulfilled' ? search.value : [],
  );
  // One application that is down must not hide the faults of the others.
  const failure = searches.find(search => search.status === 'rejected');
  if (failure && found.length === 0) throw failure.reason;
  return found;
}
