import { seededRandom } from '@faultline/core';
import { BasicFaultType, RateProfile } from '@faultline/plugin-chaos-common';
import { shapeOf } from './shapes';

const WHITE_NOISE = 0.1;

export interface Draw {
  profile: RateProfile;
  seed: number;
  fault?: BasicFaultType;
}

/** Draws a profile at its default size: 600 rates around its shape. */
export interface RateModel {
  name: 'timevae' | 'parametric';
  draw(request: Draw): Promise<number[]>;
}

/** Standard normal numbers, by Box and Muller's transform. */
export function seededNormals(seed: number, count: number): number[] {
  const random = seededRandom(seed);
  return Array.from(
    { length: count },
    () =>
      Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()),
  );
}

/** The shape with white noise. It takes no notice of the fault. */
export const parametricSampler: RateModel = {
  name: 'parametric',
  async draw({ profile, seed }) {
    const shape = shapeOf(profile);
    const noise = seededNormals(seed, shape.length);
    return shape.map(
      (rate, point) => rate * Math.max(0, 1 + WHITE_NOISE * noise[point]),
    );
  },
};
