import { Edge, Topology } from '@faultline/plugin-chaos-common';

/**
 * All that a service's gate rests on, so that asking it does not walk the whole topology: its
 * edges, and those of its neighbours, since their drills count for it until these change.
 */
export function vicinities(topology: Topology): (id: string) => Topology {
  const services = new Map(topology.services.map(each => [each.id, each]));
  const outgoing = Map.groupBy(topology.edges, edge => edge.from);
  const incoming = Map.groupBy(topology.edges, edge => edge.to);
  const edgesOf = (id: string): Edge[] => [
    ...(outgoing.get(id) ?? []),
    ...(incoming.get(id) ?? []),
  ];
  const endsOf = (edges: Edge[]): string[] =>
    edges.flatMap(({ from, to }) => [from, to]);
  return id => {
    const near = [...new Set([id, ...endsOf(edgesOf(id))])];
    return {
      ...topology,
      edges: [...new Set(near.flatMap(edgesOf))],
      services: near.flatMap(each => services.get(each) ?? []),
    };
  };
}
