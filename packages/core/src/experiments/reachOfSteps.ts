import { ReachRole, Topology } from '@faultline/plugin-chaos-common';
import { withProducers } from './consumerOf';
import { DrillStep } from './DrillTerms';
import { ReachedService, reachOf } from './reachOf';

/** A service that has several parts in a drill is known by the first of these. */
const ROLES: ReachRole[] = ['target', 'entry-point', 'caller', 'dependency'];

/** All that any step reaches, the first step's target first. `callsTarget` is about that one. */
export function reachOfSteps(
  topology: Topology,
  steps: Pick<DrillStep, 'target' | 'consumer'>[],
): ReachedService[] {
  const [first, ...further] = steps.map(({ target, consumer }) =>
    withProducers(reachOf(topology, target), topology, consumer),
  );
  const members = new Map(first.map(member => [member.service.id, member]));
  for (const member of further.flat()) {
    const known = members.get(member.service.id);
    members.set(member.service.id, {
      service: member.service,
      role: ROLES.find(role => role === member.role || role === known?.role)!,
      entryPoint: member.entryPoint || !!known?.entryPoint,
      callsTarget: !!known?.callsTarget,
    });
  }
  return [...members.values()];
}
