import { Edge, Service, Topology } from '@faultline/plugin-chaos-common';
import { doesNotRun } from './whereItRuns';

export function isBroker(service: Service | undefined): boolean {
  return /queue|broker|topic|messag/i.test(service?.type ?? '');
}

/** A consumer has a connection to cut to its broker, but none to the producer. */
export function hasConnection(edge: Edge, dependency: Service): boolean {
  if (doesNotRun(dependency) && !edge.traced) return false;
  return !edge.async || isBroker(dependency);
}

/** The dependencies of a service to which it has a connection that a fault can cut. */
export function drillableDependencies(
  { services, edges }: Topology,
  service: string,
): string[] {
  const own = edges.filter(edge => edge.from === service);
  return services
    .filter(dependency =>
      own.some(
        edge => edge.to === dependency.id && hasConnection(edge, dependency),
      ),
    )
    .map(({ id }) => id);
}
