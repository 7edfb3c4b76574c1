import { Estimate, SampleTest } from '@faultline/plugin-chaos-common';
import { Random } from './seededRandom';
import { percentileOf } from './numbers';
import { cliffsDelta, effectSizeOf } from './cliffsDelta';
import { mannWhitney } from './mannWhitney';

const RESAMPLES = 2000;
const TAIL = 0.025;

type Figures = Record<
  'first' | 'second' | 'difference' | 'cliffsDelta',
  number
>;

/** Tests two samples, neither empty, against each other. Each is resampled on its own for the intervals. */
export function compareSamples(
  first: number[],
  second: number[],
  centreOf: (values: number[]) => number,
  random: Random,
): SampleTest {
  const figuresOf = (x: number[], y: number[]): Figures => {
    const [from, to] = [centreOf(x), centreOf(y)];
    return {
      first: from,
      second: to,
      difference: to - from,
      cliffsDelta: cliffsDelta(y, x),
    };
  };
  const resample = (values: number[]): number[] =>
    values.map(() => values[Math.floor(random() * values.length)]);

  const observed = figuresOf(first, second);
  const resampled = Array.from({ length: RESAMPLES }, () =>
    figuresOf(resample(first), resample(second)),
  );
  const estimate = (name: keyof Figures, ...samples: number[][]): Estimate => {
    const values = resampled.map(figures => figures[name]);
    return {
      value: observed[name],
      // One value has no spread, and its interval would claim certainty.
      interval: samples.every(sample => sample.length > 1)
        ? [percentileOf(values, TAIL), percentileOf(values, 1 - TAIL)]
        : null,
    };
  };
  return {
    first: estimate('first', first),
    second: estimate('second', second),
    difference: estimate('difference', first, second),
    cliffsDelta: estimate('cliffsDelta', first, second),
    effect: effectSizeOf(observed.cliffsDelta),
    ...mannWhitney(second, first),
  };
}
