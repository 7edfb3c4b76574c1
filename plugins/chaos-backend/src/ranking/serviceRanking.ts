import { Neighbour, ServiceRanking } from '@faultline/plugin-chaos-common';
import { IndexedRanking, RankingSnapshot } from './RankingSnapshot';

export function serviceRanking(
  view: RankingSnapshot,
  { model, places, placeOf }: IndexedRanking,
  id: string,
): ServiceRanking {
  const neighbours = (end: 'from' | 'to'): Neighbour[] =>
    view.topology.edges
      .filter(edge => edge[end] === id)
      .map(({ from, to, ...edge }) => {
        const service = from === id ? to : from;
        const { entityRef, type } = view.services.get(service)!;
        return { service, entityRef, type, ...edge };
      })
      .sort((a, b) => b.calls - a.calls || (a.service < b.service ? -1 : 1));
  return {
    model,
    service: id,
    place: placeOf.get(id) ?? null,
    total: places.length,
    dependencies: neighbours('from'),
    dependents: neighbours('to'),
    rankedAt: view.rankedAt,
  };
}
