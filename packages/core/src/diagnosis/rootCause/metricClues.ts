import { mapSteps, Steps } from '../../steps';
import { HarmSeries } from '../asHarm';
import { wordsOf } from '../roleOf';
import { countBelow, medianOf } from '../statistics';
import { Clue, figure, strengthOf } from './Clue';
import { RankingParameters } from './RankingParameters';
import { riseOf } from './riseOf';

/** What counts for little: it follows traffic, or it measures a dependency. */
const WEAK_WEIGHT = 0.3;

/** The level that each metric has in a typical service. An idle service's wobble is small against it. */
function* typicalLevels(
  metrics: HarmSeries[],
  changeAt: number,
): Steps<Map<string, number>> {
  const levels = new Map<string, number>();
  for (const [name, group] of Map.groupBy(metrics, series => series.name)) {
    const usual = yield* mapSteps(group, ({ times, values }) =>
      medianOf(values.slice(0, countBelow(times, changeAt))),
    );
    levels.set(name, medianOf(usual.filter(level => level > 0)) ?? 0);
  }
  return levels;
}

export function* metricClues(
  metrics: HarmSeries[],
  changeAt: number,
  { noiseFloor, latencyWeight }: RankingParameters,
): Steps<Clue[]> {
  const typical = yield* typicalLevels(metrics, changeAt);
  const clues: Clue[] = [];
  for (const series of metrics) {
    yield;
    const { service, name, role, times, values, resolution } = series;
    const split = countBelow(times, changeAt);
    if (role === 'load' || split === 0 || split === times.length) continue;
    const { usual, reached, surprise } = riseOf(
      values.slice(0, split),
      values.slice(split),
      level => noiseFloor * Math.max(level, typical.get(name)!, resolution),
    );
    let weight = role === 'latency' ? latencyWeight : 1;
    if (role === 'activity' || /\b(client|outbound)\b/.test(wordsOf(name)))
      weight = WEAK_WEIGHT;
    const [from, to] = [usual, reached].map(series.recorded).map(figure);
    clues.push({
      service,
      kind: 'metrics',
      family: role,
      strength: weight * strengthOf(surprise),
      message: `Its ${name} went from ${from} to ${to}.`,
    });
  }
  return clues;
}
