import { FaultRequest, RunnerProvider } from './Runner';

/** Why a runner's own table of faults rules a request out. `title` starts the sentence. */
export function whyNotListed(
  title: string,
  faults: RunnerProvider['faults'],
  { fault, dependency }: FaultRequest,
): string | undefined {
  const on = faults[fault.type]?.on;
  if (!on) return `${title} cannot do ${fault.type}.`;
  if (on === 'service' && dependency)
    return `${title} cannot keep ${fault.type} to one dependency.`;
  if (on === 'edge' && !dependency)
    return `${title} can aim ${fault.type} at an edge only.`;
  return undefined;
}

/** For a fault that cannot be kept to some replicas. `cause` starts the sentence. */
export function whyNotAllReplicas(
  cause: string,
  { target, replicas }: FaultRequest,
): string | undefined {
  const all = target.deployment.replicas;
  return all.every(({ name }) => replicas.includes(name))
    ? undefined
    : `${cause}, and the blast radius allows ${replicas.length} of ${all.length}. Allow all replicas.`;
}
