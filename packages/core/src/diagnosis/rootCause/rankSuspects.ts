import { mapSteps, Steps } from '../../steps';
import { Observations } from '../Observations';
import { largest } from '../statistics';
import { Call, USERS } from '../Telemetry';
import { Clue, Family } from './Clue';
import { errorLogClues } from './errorLogClues';
import { habitClues } from './habitClues';
import { metricClues } from './metricClues';
import { RANKING_PARAMETERS } from './RankingParameters';
import { timingClues } from './timingClues';

export interface RankedService {
  service: string;
  weight: number;
  /** The strongest first. */
  clues: Clue[];
}

/** What a failing dependency also causes in its callers. */
const SYMPTOMS: Family[] = ['latency', 'errors', 'habit', 'error-logs'];

function weightOf(clues: Clue[]): number {
  return Math.hypot(...clues.map(clue => clue.strength));
}

function strongestOfEachFamily(clues: Clue[]): Clue[] {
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
export function* rankSuspects(
  observations: Observations,
  changeAt: number,
  parameters = RANKING_PARAMETERS,
): Steps<RankedService[]> {
  const { metrics, traces, logs, edges, services } = observations;
  const found = [
    yield* metricClues(metrics, changeAt, parameters),
    yield* timingClues(traces, changeAt),
    yield* habitClues(traces.habits, 'traces', changeAt),
    yield* habitClues(logs.habits, 'logs', changeAt),
    yield* errorLogClues(observations, changeAt),
  ].flatMap(clues => clues.filter(clue => clue.strength > 0));
  const cluesOf = new Map(
    [...Map.groupBy(found, clue => clue.service)].map(([service, clues]) => [
      service,
      strongestOfEachFamily(clues),
    ]),
  );
  const callsBy = Map.groupBy(edges, edge => edge.from);

  const ranked = yield* mapSteps(
    services.filter(service => service !== USERS),
    service => {
      const own = cluesOf.get(service) ?? [];
      const below = dependenciesOf(service, callsBy);
      const weights = below.map(each => weightOf(cluesOf.get(each) ?? []));
      const strongest = largest(weights);
      const clues = own.map(clue => {
        if (!SYMPTOMS.includes(clue.family) || !strongest) return clue;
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
      return { service, clues, weight: weightOf(clues), depth: below.length };
    },
  );
  // Failures spread from callee to caller, so of two equals the deeper goes first.
  return ranked
    .sort(
      (a, b) =>
        b.weight - a.weight ||
        a.depth - b.depth ||
        a.service.localeCompare(b.service, 'en'),
    )
    .map(({ service, clues, weight }) => ({ service, clues, weight }));
}
