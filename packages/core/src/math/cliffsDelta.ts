import { EffectSize } from '@faultline/plugin-chaos-common';
import { uStatistic } from './mannWhitney';

/** The share of pairs in which x is the higher, less the share in which y is. */
export function cliffsDelta(x: number[], y: number[]): number {
  const pairs = x.length * y.length;
  return (2 * uStatistic(x, y) - pairs) / pairs;
}

export function effectSizeOf(delta: number): EffectSize {
  const size = Math.abs(delta);
  if (size < 0.147) return 'negligible';
  if (size < 0.33) return 'small';
  return size < 0.474 ? 'medium' : 'large';
}
