import {
  Facet,
  Place,
  Ranking,
  RankingPage,
  rankingQuerySchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { matches } from './RankingSnapshot';

function facets(places: Place[], field: 'owner' | 'system'): Facet[] {
  const counts = new Map<string, number>();
  for (const { [field]: value } of places) {
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts.keys()]
    .sort()
    .map(value => ({ value, count: counts.get(value)! }));
}

export function rankingPage(
  { model, places, warnings }: Ranking,
  query: z.infer<typeof rankingQuerySchema>,
): Omit<RankingPage, 'rankedAt'> {
  const text = query.search?.trim().toLowerCase() ?? '';
  const found = places.filter(
    ({ service, title }) =>
      service.includes(text) || title?.toLowerCase().includes(text),
  );
  const ofOwner = found.filter(({ owner }) => matches(owner, query.owner));
  const isInSystem = ({ system }: Place): boolean =>
    matches(system, query.system);
  const matching = ofOwner.filter(isInSystem);
  return {
    model,
    items: matching.slice(query.offset, query.offset + query.limit),
    total: matching.length,
    facets: {
      owners: facets(found.filter(isInSystem), 'owner'),
      systems: facets(ofOwner, 'system'),
    },
    warnings,
  };
}
