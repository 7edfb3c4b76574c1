import { Deployment, Service } from '@faultline/plugin-chaos-common';
import { Environments } from './ConfiguredEnvironment';

/** A service as it runs in each environment that answers. Throws only if none that is asked does. */
export async function findDeployments(
  environments: Environments,
  service: Service,
  signal: AbortSignal,
): Promise<Deployment[]> {
  const answers = await Promise.allSettled(
    [...environments.values()].map(({ environment }) =>
      environment.find(service, signal),
    ),
  );
  const found = answers.flatMap(
    answer => (answer.status === 'fulfilled' && answer.value) || [],
  );
  const failure = answers.find(answer => answer.status === 'rejected');
  if (failure && found.length === 0) throw failure.reason;
  return found;
}
