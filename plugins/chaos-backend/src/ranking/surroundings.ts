import { Topology } from '@faultline/plugin-chaos-common';

/** Each service with its own edges alone, so that a survey does not walk the whole topology for every row. */
export function surroundings(topology: Topology): (id: string) => Topology {
  const services = new Map(topology.services.map(each => [each.id, each]));
  const edgesFrom = Map.groupBy(topology.edges, edge => edge.from);
  return id => {
    const edges = edgesFrom.get(id) ?? [];
    const ids = [...new Set([id, ...edges.map(edge => edge.to)])];
    return {
      ...topology,
      edges,
      services: ids.flatMap(each => services.get(each) ?? []),
    };
  };
}
