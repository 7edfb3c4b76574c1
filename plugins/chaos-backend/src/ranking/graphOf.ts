import { NotFoundError } from '@backstage/errors';
import {
  Edge,
  Graph,
  graphQuerySchema,
  Service,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { IndexedRanking, matches, RankingSnapshot } from './RankingSnapshot';

const EDGES_PER_NODE = 4;

type Query = z.infer<typeof graphQuerySchema>;

/** The services within `depth` edges of one, the nearest and then the riskiest first. */
function nearby(
  view: RankingSnapshot,
  { around, depth, limit }: Query & { around: string },
  byRank: (services: Service[]) => Service[],
): Service[] {
  const centre = view.services.get(around);
  if (!centre) throw new NotFoundError(`No service has the id ${around}`);
  const found = new Set([centre]);
  let ring = [centre];
  for (let step = 0; step < depth && found.size <= limit; step++) {
    const ids = new Set(ring.map(({ id }) => id));
    const next = new Set<Service>();
    for (const { from, to } of view.topology.edges) {
      if (ids.has(from)) next.add(view.services.get(to)!);
      if (ids.has(to)) next.add(view.services.get(from)!);
    }
    ring = byRank([...next].filter(service => !found.has(service)));
    ring.forEach(service => found.add(service));
  }
  return [...found];
}

const byInterest = (a: Edge, b: Edge): number =>
  Number(b.strength === 'hard') - Number(a.strength === 'hard') ||
  b.calls - a.calls;

/** A part of the topology that is small enough to draw. */
export function graphOf(
  view: RankingSnapshot,
  { placeOf }: IndexedRanking,
  query: Query,
): Graph {
  const byRank = (services: Service[]): Service[] =>
    services
      .map(service => ({
        service,
        rank: placeOf.get(service.id)?.rank ?? view.services.size,
      }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ service }) => service);
  const { around } = query;
  const candidates = around
    ? nearby(view, { ...query, around }, byRank)
    : byRank(
        view.topology.services.filter(
          ({ owner, system }) =>
            matches(owner, query.owner) && matches(system, query.system),
        ),
      );
  const shown = candidates.slice(0, query.limit);
  const ids = new Set(shown.map(({ id }) => id));
  const outgoing = Map.groupBy(
    view.topology.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
    edge => edge.from,
  );
  const between = shown
    .flatMap(({ id }) => outgoing.get(id) ?? [])
    .sort(byInterest);
  const edges = between.slice(0, query.limit * EDGES_PER_NODE);
  return {
    nodes: shown.map(({ id, entityRef, title, type, owner }) => {
      const { rank, risk } = placeOf.get(id) ?? {};
      return { id, entityRef, title, type, owner, rank, risk };
    }),
    edges,
    omitted: {
      nodes: candidates.length - shown.length,
      edges: between.length - edges.length,
    },
  };
}
