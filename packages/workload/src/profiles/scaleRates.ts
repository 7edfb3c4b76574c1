import { RateProfile } from '@faultline/plugin-chaos-common';
import { POINTS, PROFILES, shapeOf } from './shapes';

export interface Scale {
  seconds: number;
  rps: number;
  peakRps: number;
}

/**
 * Fits 600 drawn rates to a length, a normal rate and a peak. A second takes one point rather than
 * a mean of several, which would flatten the spike and the noise of a short drill.
 */
export function scaleRates(
  profile: RateProfile,
  drawn: number[],
  { seconds, rps, peakRps }: Scale,
): number[] {
  const shape = shapeOf(profile);
  const usual = PROFILES[profile];
  const stretch = (peakRps - rps) / (usual.peakRps - usual.normalRps);
  const departures = shape.map(rate => Math.abs(rate - usual.normalRps));
  return Array.from({ length: seconds }, (_, second) => {
    const first = Math.floor((second * POINTS) / seconds);
    const end = Math.max(
      first + 1,
      Math.floor(((second + 1) * POINTS) / seconds),
    );
    const point = departures.indexOf(
      Math.max(...departures.slice(first, end)),
      first,
    );
    const excess = shape[point] - usual.normalRps;
    const level = rps + excess * (excess > 0 ? stretch : rps / usual.normalRps);
    const rate = (level * drawn[point]) / shape[point];
    return Math.min(Math.round(rate * 100) / 100, peakRps);
  });
}
