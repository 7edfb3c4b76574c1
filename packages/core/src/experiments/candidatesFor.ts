import {
  BASIC_FAULT_TYPES,
  EdgeStrength,
  Experiment,
  FaultType,
  NETWORK_FAULT_TYPES,
  Place,
  SCENARIO_TYPES,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { drillableDependencies } from '../topology/drillableDependencies';
import { isOfKind, SCENARIOS, ServiceKind } from '../faults/scenarios';

const MAX_DEPENDENCIES = 25;

/** A fault worth trying on a service or on one of its edges. */
export interface FaultOption {
  target: Experiment['target'];
  faultType: FaultType;
  reason: string;
}

const EDGE_HISTORY: Record<EdgeStrength, string> = {
  untested: 'No drill has tested this dependency yet.',
  hard: 'An earlier drill found that the service fails with this dependency.',
  soft: 'The service survived an earlier drill on this dependency.',
};

function scenariosOf(service: Service, kinds: ServiceKind[]): FaultType[] {
  return SCENARIO_TYPES.filter(
    type =>
      kinds.includes(SCENARIOS[type].needs) &&
      isOfKind(service, SCENARIOS[type].needs),
  );
}

/** Every fault that applies to a service, the most telling first: the ranking's suggestion, then untested edges. */
export function candidatesFor(
  topology: Topology,
  service: Service,
  place?: Pick<Place, 'suggestedFault' | 'suggestedDependency'> | null,
): FaultOption[] {
  const connected = new Set(drillableDependencies(topology, service.id));
  const edges = topology.edges
    .filter(
      edge =>
        edge.from === service.id &&
        edge.to !== service.id &&
        connected.has(edge.to),
    )
    .sort(
      (a, b) =>
        Number(b.strength === 'untested') - Number(a.strength === 'untested') ||
        b.calls - a.calls,
    )
    .slice(0, MAX_DEPENDENCIES);
  const onEdges = edges.flatMap(edge => {
    const dependency = topology.services.find(({ id }) => id === edge.to);
    const scenarios = dependency
      ? scenariosOf(dependency, ['store', 'llm'])
      : [];
    return [...scenarios, ...NETWORK_FAULT_TYPES].map(faultType => ({
      target: { service: service.id, dependency: edge.to },
      faultType,
      reason: `${descriptorOf({ type: faultType }).question} ${
        EDGE_HISTORY[edge.strength]
      }`,
    }));
  });
  const cutsOffNothing = (type: FaultType): boolean =>
    edges.length === 0 && !!descriptorOf({ type }).isOutbound;
  const onService = [...scenariosOf(service, ['agent']), ...BASIC_FAULT_TYPES]
    .filter(type => type !== 'application' && !cutsOffNothing(type))
    .map(faultType => ({
      target: { service: service.id },
      faultType,
      reason: descriptorOf({ type: faultType }).question,
    }));

  const priority = ({ target, faultType }: FaultOption): number => {
    if (
      faultType === place?.suggestedFault &&
      target.dependency === place.suggestedDependency
    )
      return 0;
    if (faultType === 'partition' && target.dependency) return 1;
    return faultType === 'pod-kill' ? 2 : 3;
  };
  return [...onService, ...onEdges].sort((a, b) => priority(a) - priority(b));
}
