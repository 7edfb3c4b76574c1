import { RateProfile } from '@faultline/plugin-chaos-common';
import definitions from './definitions.json';

export const POINTS = 600;

export interface ProfileDefinition {
  normalRps: number;
  peakRps: number;
  /** How strongly the fault's pattern shows. */
  faultWeight: number;
  /** Pairs of second and rate, joined by straight lines. */
  corners: number[][];
}

/** Each profile at its default size. The training reads the same file. */
export const PROFILES: Record<RateProfile, ProfileDefinition> = definitions;

/** The profile's default shape, one rate per point. */
export function shapeOf(profile: RateProfile): number[] {
  const { corners } = PROFILES[profile];
  return Array.from({ length: POINTS }, (_, point) => {
    const next = Math.max(
      1,
      corners.findIndex(([at]) => at >= point),
    );
    const [[start, from], [end, to]] = [corners[next - 1], corners[next]];
    return from + ((to - from) * (point - start)) / (end - start);
  });
}
