import { memoize } from 'lodash';

/** The scope of every service and finding, owned or not. No entity reference looks like it. */
export const CATALOG = 'catalog';

export interface Tally {
  services: number;
  scoreSum: number;
  openFindings: number;
}

export interface StandingFacts {
  services: { owner?: string; score: number }[];
  /** For each open finding, the owners of its service and of its failed callers. */
  findings: (string | undefined)[][];
  /** By group, the groups directly above it. */
  parents: Map<string, string[]>;
}

/** By scope. A group counts once whatever it or a group below it owns, however many paths lead there. */
export function tallyStandings({
  services,
  findings,
  parents,
}: StandingFacts): Map<string, Tally> {
  const scopesOf = memoize((owner?: string): string[] => {
    const scopes = new Set(owner ? [CATALOG, owner] : [CATALOG]);
    // A set's loop reaches what is added meanwhile, and ends at a cycle.
    for (const scope of scopes)
      for (const parent of parents.get(scope) ?? []) scopes.add(parent);
    return [...scopes];
  });
  const tallies = new Map<string, Tally>();
  const tallyOf = (scope: string): Tally => {
    if (!tallies.has(scope))
      tallies.set(scope, { services: 0, scoreSum: 0, openFindings: 0 });
    return tallies.get(scope)!;
  };
  for (const { owner, score } of services)
    for (const tally of scopesOf(owner).map(tallyOf)) {
      tally.services += 1;
      tally.scoreSum += score;
    }
  for (const owners of findings)
    for (const scope of new Set(owners.flatMap(owner => scopesOf(owner))))
      tallyOf(scope).openFindings += 1;
  return tallies;
}
