import { NotFoundError } from '@backstage/errors';
import { Edge, Graph, graphQuerySchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { IndexedRanking, matches, RankingSnapshot } from './RankingSnapshot';

const EDGES_PER_NODE = 4;

type Query = z.infer<typeof graphQuerySchema>;

/** The services that are asked for, and then ring after ring of their neighbours. */
function ringsOf(
  { services, topology }: RankingSnapshot,
  query: Query,
): string[][] {
  const { around, owner, system } = query;
  if (around && !services.has(around))
    throw new NotFoundError(`No service has the id ${around}`);
  const first = around
    ? [around]
    : topology.services
        .filter(
          each => matches(each.owner, owner) && matches(each.system, system),
        )
        .map(({ id }) => id);
  const steps = around ? query.depth : Number(query.neighbours ?? false);
  const [rings, found] = [[first], new Set(first)];
  while (rings.length <= steps) {
    const ring = new Set<string>();
    for (const { from, to } of topology.edges)
      if (found.has(from) !== found.has(to))
        ring.add(found.has(from) ? to : from);
    ring.forEach(id => found.add(id));
    rings.push([...ring]);
  }
  return rings;
}

const byInterest = (a: Edge, b: Edge): number =>
  Number(b.strength === 'hard') - Number(a.strength === 'hard') ||
  b.calls - a.calls;

/** A part of the topology, the nearest and then the riskiest first, with a count of all that it leaves out. */
export function graphOf(
  view: RankingSnapshot,
  { placeOf }: IndexedRanking,
  query: Query,
): Omit<Graph, 'drills'> {
  const rankOf = (id: string): number =>
    placeOf.get(id)?.rank ?? view.services.size;
  const rings = ringsOf(view, query);
  const wanted = rings.flatMap(ring =>
    ring.sort((a, b) => rankOf(a) - rankOf(b)),
  );
  const shown = wanted.slice(0, query.limit);
  const [wantedIds, shownIds] = [new Set(wanted), new Set(shown)];
  const own = query.around ? wantedIds : new Set(rings[0]);

  const all = view.topology.edges;
  const wantedEdges = all.filter(
    ({ from, to }) =>
      wantedIds.has(from) &&
      wantedIds.has(to) &&
      (own.has(from) || own.has(to)),
  );
  const edges = wantedEdges
    .filter(({ from, to }) => shownIds.has(from) && shownIds.has(to))
    .sort(byInterest)
    .slice(0, query.limit * EDGES_PER_NODE);
  const drawn = new Set(edges);
  const hidden = new Map<string, number>();
  for (const edge of all)
    if (!drawn.has(edge))
      for (const id of [edge.from, edge.to])
        hidden.set(id, (hidden.get(id) ?? 0) + 1);

  return {
    nodes: shown.map(id => {
      const { entityRef, title, type, owner, system } = view.services.get(id)!;
      const { rank, risk } = placeOf.get(id) ?? {};
      return {
        ...{ id, entityRef, title, type, owner, system, rank, risk },
        hiddenEdges: hidden.get(id) ?? 0,
        outside: !own.has(id) || undefined,
      };
    }),
    edges,
    omitted: {
      nodes: wanted.length - shown.length,
      edges: wantedEdges.length - edges.length,
    },
    total: { nodes: view.services.size, edges: all.length },
  };
}
