import fc from 'fast-check';
import { quantile } from './quantile';

const histogramOf = (bounds, latencies) =>
  new Map(
    [...bounds, Infinity].map(bound => [
      bound,
      latencies.filter(ms => ms <= bound).length,
    ]),
  );

it('interpolates within a bucket, as Prometheus does', () => {
  expect(
    quantile(
      [
        new Map([
          [100, 90],
          [200, 100],
          [Infinity, 100],
        ]),
      ],
      0.95,
    ),
  ).toBe(150);
});

it.each([
  ['no histogram', []],
  ['no observation', [histogramOf([10], [])]],
  ['a latency beyond the last bound', [histogramOf([10], [5, 9000])]],
  ['no +Inf bucket', [new Map([[10, 5]])]],
  [
    'NaN',
    [
      new Map([
        [10, NaN],
        [Infinity, 5],
      ]),
    ],
  ],
])('is unknown with %s', (_, histograms) => {
  expect(quantile(histograms, 0.99)).toBeNull();
});

it('lies within a bucket of the true quantile, whatever the layouts', () => {
  const latencies = fc.array(fc.integer({ min: 1, max: 1000 }), {
    minLength: 1,
  });
  const every = step =>
    Array.from({ length: 1000 / step }, (_, index) => (index + 1) * step);
  fc.assert(
    fc.property(latencies, latencies, (a, b) => {
      const all = [...a, ...b].sort((x, y) => x - y);
      const estimate = quantile(
        [histogramOf(every(20), a), histogramOf(every(50), b)],
        0.95,
      );
      expect(
        Math.abs(estimate - all[Math.ceil(all.length * 0.95) - 1]),
      ).toBeLessThanOrEqual(50);
    }),
    { seed: 1 },
  );
});
