import { HarmSeries } from '../asHarm';
import { wordsOf } from '../roleOf';
import { countBelow, largest, medianOf } from '../../math/numbers';
import { RootCauseEvidence, figure, strengthOf } from './RootCauseEvidence';
import { RankingParameters } from './RankingParameters';
import { riseOf } from './riseOf';

/** The most that a metric can count for if it follows traffic, or measures a dependency. */
const WEAK_STRENGTH = 0.3;

/** The level that each metric has in a typical service. An idle service's wobble is small against it. */
function typicalLevels(
  metrics: HarmSeries[],
  changeAt: number,
): Map<string, number> {
  const levels = new Map<string, number>();
  for (const [name, group] of Map.groupBy(metrics, series => series.name)) {
    const usual = group.map(({ times, values }) =>
      medianOf(values.slice(0, countBelow(times, changeAt))),
    );
    levels.set(name, medianOf(usual.filter(level => level >= 0)) ?? 0);
  }
  return levels;
}

/** By service, up to 1. Percentiles and error shares of few requests are unsteady, and concern few users. */
function trafficWeights(
  metrics: HarmSeries[],
  exponent: number,
): Map<string, number> {
  const loads = metrics
    .filter(({ role }) => role === 'load')
    .map(({ service, values }) => ({
      service,
      load: values.reduce((sum, each) => sum + each) / values.length,
    }));
  const busiest = largest(loads.map(({ load }) => load));
  return new Map(
    loads.map(({ service, load }) => [
      service,
      busiest ? (Math.max(0, load) / busiest) ** exponent : 1,
    ]),
  );
}

export function metricClues(
  metrics: HarmSeries[],
  changeAt: number,
  { noiseFloor, latencyWeight, trafficExponent }: RankingParameters,
): RootCauseEvidence[] {
  const typical = typicalLevels(metrics, changeAt);
  const traffic = trafficWeights(metrics, trafficExponent);
  const clues: RootCauseEvidence[] = [];
  for (const series of metrics) {
    const { service, name, role, times, values, resolution } = series;
    const split = countBelow(times, changeAt);
    if (role === 'load' || split === 0 || split === times.length) continue;
    const { usual, reached, surprise } = riseOf(
      values.slice(0, split),
      values.slice(split),
      level => noiseFloor * Math.max(level, typical.get(name)!, resolution),
    );
    let strength = strengthOf(surprise);
    if (role === 'latency') strength *= latencyWeight;
    if (role === 'latency' || role === 'errors')
      strength *= traffic.get(service) ?? 1;
    const isWeak =
      role === 'activity' || /\b(client|outbound)\b/.test(wordsOf(name));
    const [from, to] = [usual, reached].map(series.recorded).map(figure);
    clues.push({
      service,
      kind: 'metrics',
      family: role,
      strength: isWeak ? WEAK_STRENGTH * Math.tanh(strength) : strength,
      message: `Its ${name} went from ${from} to ${to}.`,
    });
  }
  return clues;
}
