import { Observations } from '../Observations';
import { largest } from '../../math/numbers';
import { Call, USERS } from '../Telemetry';
import { RootCauseEvidence, Family, weightOf } from './RootCauseEvidence';
import { errorLogClues } from './errorLogClues';
import { habitClues } from './habitClues';
import { metricClues } from './metricClues';
import { passOnFailures } from './passOnFailures';
import { RANKING_PARAMETERS } from './RankingParameters';
import { timingClues } from './timingClues';

export interface RankedService {
  service: string;
  weight: number;
  /** The strongest first. */
  clues: RootCauseEvidence[];
}

/** What a failing dependency also causes in its callers. */
const SYMPTOMS: Family[] = [
  'latency',
  'errors',
  'own-time',
  'habit',
  'error-logs',
  'failed-calls',
];

function isSymptom({ family }: RootCauseEvidence): boolean {
  return SYMPTOMS.includes(family);
}

function strongestOfEachFamily(
  clues: RootCauseEvidence[],
): RootCauseEvidence[] {
  return [...Map.groupBy(clues, clue => clue.family).values()].map(family =>
    family.reduce((best, clue) =>
      clue.strength > best.strength ? clue : best,
    ),
  );
}

function dependenciesOf(
  service: string,
  callsBy: Map<string, Call[]>,
): string[] {
  const found = new Set([service]);
  for (const caller of found)
    for (const { to } of callsBy.get(caller) ?? []) found.add(to);
  return [...found].slice(1);
}

/** Every service, the likeliest origin of a change at `changeAt` first. */
export function rankSuspects(
  observations: Observations,
  changeAt: number,
  parameters = RANKING_PARAMETERS,
): RankedService[] {
  const { metrics, traces, logs, edges, services } = observations;
  const found = [
    metricClues(metrics, changeAt, parameters),
    timingClues(traces, changeAt),
    habitClues(traces.habits, 'traces', changeAt),
    habitClues(logs.habits, 'logs', changeAt),
    errorLogClues(observations, changeAt),
  ].flatMap(clues => clues.filter(clue => clue.strength > 0));
  const seen = new Map(
    [...Map.groupBy(found, clue => clue.service)].map(([service, clues]) => [
      service,
      strongestOfEachFamily(clues),
    ]),
  );
  const cluesOf = passOnFailures(seen, observations, changeAt);
  const callsBy = Map.groupBy(edges, edge => edge.from);

  const ranked = services
    .filter(service => service !== USERS)
    .map(service => {
      const own = cluesOf.get(service) ?? [];
      const below = dependenciesOf(service, callsBy);
      const weights = below.map(each => weightOf(cluesOf.get(each) ?? []));
      const strongest = largest(weights);
      const clues = own.map(clue => {
        if (!isSymptom(clue) || !strongest) return clue;
        const explained = Math.min(1, strongest / clue.strength) ** 2;
        const cause = below[weights.indexOf(strongest)];
        return {
          ...clue,
          strength: clue.strength * (1 - parameters.explainedShare * explained),
          message:
            explained > 0.5
              ? `${clue.message} Its dependency ${cause} may explain that.`
              : clue.message,
        };
      });
      clues.sort((a, b) => b.strength - a.strength);
      return { service, clues, weight: weightOf(clues), below };
    });
  // An origin accounts for the symptoms of its callers, and a chance wobble accounts for none.
  const symptoms = ranked.map(
    ({ service }) =>
      weightOf((cluesOf.get(service) ?? []).filter(isSymptom)) ** 2,
  );
  const allSymptoms = symptoms.reduce((sum, each) => sum + each, 0);
  const accounted = new Map<string, number>();
  for (const [index, { service, below }] of ranked.entries()) {
    for (const origin of [service, ...below])
      accounted.set(origin, (accounted.get(origin) ?? 0) + symptoms[index]);
  }
  for (const each of ranked)
    each.weight *=
      1 +
      parameters.coverageBonus *
        (allSymptoms && accounted.get(each.service)! / allSymptoms);
  // Failures spread from callee to caller, so of two equals the deeper goes first.
  return ranked
    .sort(
      (a, b) =>
        b.weight - a.weight ||
        a.below.length - b.below.length ||
        a.service.localeCompare(b.service, 'en'),
    )
    .map(({ service, clues, weight }) => ({ service, clues, weight }));
}
