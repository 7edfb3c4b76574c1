import { Deployment, Service } from '@faultline/plugin-chaos-common';
import { Environment } from '@faultline/plugin-chaos-node';

/** A service as it runs now, with its revision also where that takes a further question. */
export async function findWithRevision(
  environment: Environment,
  service: Service,
  signal: AbortSignal,
): Promise<Deployment | undefined> {
  const found = await environment.find(service, signal);
  return found && environment.revisionOf
    ? { ...found, revision: await environment.revisionOf(found, signal) }
    : found;
}
