import { Incident } from '@faultline/plugin-chaos-common';
import { mapSteps, Steps } from '../../steps';
import { DAY_MS } from '../../topology/evidence';
import { SEVERITY_WEIGHTS } from '../incidentFacts';
import { ModelInput } from '../Model';
import { median, sum } from '../numbers';

/** The published formula lets a future date gain weight. This only keeps the gain finite. */
const MAX_EXPONENT = 100;

function meanVolume(incidents: Incident[]): number | undefined {
  const volumes = incidents.flatMap(({ requestVolume }) => requestVolume ?? []);
  return volumes.length > 0 ? sum(volumes) / volumes.length : undefined;
}

function* rawFragility(
  incidents: Incident[],
  baseline: number,
  { now, settings }: ModelInput,
): Steps<number> {
  const usualVolume = meanVolume(incidents);
  const dated = yield* mapSteps(incidents, incident => ({
    incident,
    time: Date.parse(incident.at),
  }));
  const lastKept = new Map<string, number>();
  let raw = 0;
  for (const { incident, time } of dated.sort((a, b) => a.time - b.time)) {
    const { type, severity, requestVolume } = incident;
    const burstMinutes =
      settings.burstWindowMinutes *
      Math.log1p((requestVolume ?? baseline) / baseline);
    if (time - (lastKept.get(type) ?? -Infinity) <= burstMinutes * 60_000)
      continue;
    lastKept.set(type, time);
    const volume = requestVolume ?? usualVolume;
    const exponent = (settings.decayLambda * (time - now.getTime())) / DAY_MS;
    raw +=
      (SEVERITY_WEIGHTS[severity] / (volume ? Math.log1p(volume) : 1)) *
      Math.exp(Math.min(exponent, MAX_EXPONENT));
  }
  return raw;
}

/** Each service's decayed incident weight, as a z-score squeezed between 0 and 1. */
export function* fragilities(
  ids: string[],
  input: ModelInput,
): Steps<number[]> {
  const volumes = yield* mapSteps(input.incidents.values(), meanVolume);
  const baseline = median(volumes.flatMap(volume => volume ?? [])) || 1;
  const raw: number[] = [];
  for (const id of ids) {
    raw.push(
      yield* rawFragility(input.incidents.get(id) ?? [], baseline, input),
    );
  }
  if (raw.every(value => value === raw[0])) return raw.map(() => 0.5);
  const mean = sum(raw) / raw.length;
  const deviation = Math.sqrt(
    sum(raw.map(value => (value - mean) ** 2)) / raw.length,
  );
  return raw.map(value => {
    const z = deviation > 0 ? (value - mean) / deviation : 0;
    return (Math.max(-3, Math.min(3, z)) + 3) / 6;
  });
}
