import { mean, standardDeviation } from 'simple-statistics';
import { DAY_MS } from '../../topology/evidence';
import { ModelInput } from '../Model';
import { median } from '../../math/numbers';
import { History } from './History';

/** The published formula lets a future date gain weight. This only keeps the gain finite. */
const MAX_EXPONENT = 100;

function rawFragility(
  { incidents, meanVolume }: History,
  baseline: number,
  { now, settings }: ModelInput,
): number {
  const lastKept = new Map<string, number>();
  const inOrder = [...incidents].sort((a, b) => a.time - b.time);
  let raw = 0;
  for (const { time, type, severity, volume } of inOrder) {
    const burstMinutes =
      settings.burstWindowMinutes * Math.log1p((volume ?? baseline) / baseline);
    if (time - (lastKept.get(type) ?? -Infinity) <= burstMinutes * 60_000)
      continue;
    lastKept.set(type, time);
    const exponent = (settings.decayLambda * (time - now.getTime())) / DAY_MS;
    raw +=
      (severity / (Math.log1p(volume ?? meanVolume ?? 0) || 1)) *
      Math.exp(Math.min(exponent, MAX_EXPONENT));
  }
  return raw;
}

/** Each service's decayed incident weight, as a z-score squeezed between 0 and 1. */
export function fragilities(
  ids: string[],
  histories: Map<string, History>,
  input: ModelInput,
): number[] {
  const volumes = [...histories.values()].flatMap(
    each => each.meanVolume ?? [],
  );
  const baseline = median(volumes) || 1;
  const raw = ids.map(id => {
    const history = histories.get(id);
    return history ? rawFragility(history, baseline, input) : 0;
  });
  if (raw.every(value => value === raw[0])) return raw.map(() => 0.5);
  const [usual, deviation] = [mean(raw), standardDeviation(raw)];
  return raw.map(value => {
    const z = deviation > 0 ? (value - usual) / deviation : 0;
    return (Math.max(-3, Math.min(3, z)) + 3) / 6;
  });
}
