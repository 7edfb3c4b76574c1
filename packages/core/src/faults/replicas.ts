import {
  Deployment,
  FailureDomain,
  Replica,
  ReplicaBound,
} from '@faultline/plugin-chaos-common';

/** How many of `total` replicas a bound allows. A percentage rounds down, to none if need be. */
export function replicasAllowed(bound: ReplicaBound, total: number): number {
  if (bound === 'all') return total;
  return 'count' in bound
    ? Math.min(bound.count, total)
    : Math.floor((total * bound.percent) / 100);
}

export function replicasIn(
  { kind, name }: FailureDomain,
  { replicas }: Deployment,
): Replica[] {
  return replicas.filter(replica => replica[kind] === name);
}

/** Scaled to zero by an autoscaler that traffic can wake. */
export function isAsleep({ desiredReplicas, autoscaler }: Deployment): boolean {
  return desiredReplicas === 0 && !!autoscaler?.wakesFromZero;
}

/** The ready replicas that a drill would hit, by name, so that the preview and the drill agree. */
export function selectReplicas(
  bound: ReplicaBound,
  deployment: Deployment,
  domain?: FailureDomain,
): string[] {
  return (domain ? replicasIn(domain, deployment) : deployment.replicas)
    .filter(replica => replica.ready)
    .map(replica => replica.name)
    .sort()
    .slice(0, replicasAllowed(bound, deployment.desiredReplicas));
}
