import fc from 'fast-check';
import { CENTRES } from './centres';
import { cliffsDelta, effectSizeOf } from './cliffsDelta';
import { compareSamples } from './compareSamples';
import { mannWhitney } from './mannWhitney';
import { seededRandom } from './seededRandom';
import { normalTail } from './normalTail';
import scipy from './scipyValues.json';

const compare = (first: number[], second: number[], seed = 0) =>
  compareSamples(first, second, CENTRES.mean, seededRandom(seed));

describe(`against SciPy ${scipy.scipy}`, () => {
  it.each(scipy.tails)('gives the normal tail at %d', (z, tail) => {
    expect(normalTail(z) / tail).toBeCloseTo(1, 11);
  });

  it.each(scipy.cases)(
    'gives U, p and delta for $name',
    ({ first, second, u, p, delta }) => {
      const test = mannWhitney(second, first);
      expect(test.u).toBe(u);
      expect(test.p / (p ?? 1)).toBeCloseTo(1, 10);
      expect(cliffsDelta(second, first)).toBeCloseTo(delta, 12);
    },
  );

  it.each(scipy.cases.filter(({ intervals }) => intervals))(
    'gives the intervals for $name, to a twentieth of their width',
    ({ first, second, intervals }) => {
      const test = compare(first, second);
      for (const [name, [low, high]] of Object.entries(intervals!)) {
        const ours =
          test[name as keyof NonNullable<typeof intervals>].interval!;
        expect(
          Math.max(Math.abs(ours[0] - low), Math.abs(ours[1] - high)),
        ).toBeLessThan((high - low) / 20);
      }
    },
  );
});

it('names an effect by the thresholds, whatever its sign', () => {
  expect([0.146, 0.147, -0.329, 0.33, 0.473, -0.474].map(effectSizeOf)).toEqual(
    ['negligible', 'small', 'small', 'medium', 'medium', 'large'],
  );
});

it('gives the same intervals for a seed, and none for a single value', () => {
  const { first, second } = scipy.cases.find(({ intervals }) => intervals)!;
  expect(compare(first, second, 7)).toEqual(compare(first, second, 7));
  expect(compare(first, second, 7).difference.interval).not.toEqual(
    compare(first, second, 8).difference.interval,
  );
  expect(compare([1], [2, 4])).toMatchObject({
    first: { interval: null },
    second: { interval: [2, 4] },
    difference: { value: 2, interval: null },
    cliffsDelta: { value: 1, interval: null },
  });
});

it('counts pairs as the definition does, and gives one p in both directions', () => {
  const sample = fc.array(fc.integer({ min: -10, max: 20 }), {
    minLength: 1,
    maxLength: 12,
  });
  fc.assert(
    fc.property(sample, sample, (x, y) => {
      expect(cliffsDelta(x, y)).toBeCloseTo(
        CENTRES.mean(x.flatMap(a => y.map(b => Math.sign(a - b)))),
        12,
      );
      const { p } = mannWhitney(x, y);
      expect(mannWhitney(y, x).p).toBe(p);
      expect(p > 0 && p <= 1).toBe(true);
    }),
    { seed: 1 },
  );
});
