import fc from 'fast-check';
import { keeps, outlineQuery } from './outlineQuery';

it.each([
  ['up == 0', ['up: job pod le']],
  [
    'sum by (job) (rate(a{code=~"5.."}[5m])) / sum(rate(b[5m])) BY (job) > 1e-2',
    ['a b: job'],
  ],
  [
    'histogram_quantile(0.99, sum without (pod) (rate(a[1h:5m] offset -1m))) > bool 1',
    ['a: job'],
  ],
  ['1 - avg(a) < -0.5 # by (job)', ['a: ']],
  [
    'max by (pod, job) (a * on (pod) group_left (job) topk by (pod) (1, b))',
    ['a: pod'],
  ],
  ['b * ignoring (le) group_right a', ['a: job pod le']],
  ['a / on (job) b > scalar(c)', ['a b: job']],
  [
    '(a > 1 and on () hour() > 8) or sum(b) by (pod) unless c',
    ['a: job pod le', 'b: pod'],
  ],
  ['absent(up{job="a) or (b", pod=~"}"})', ['up: job']],
  ['label_replace({"a.b"}, "job", "$1", "pod", "(.*)")', ['a.b: pod le']],
  ['vector(1)', []],
])('follows the labels of %s', (query, expected) => {
  expect(
    outlineQuery(query).map(
      outline =>
        `${outline.selectors.map(({ metric }) => metric).join(' ')}: ${[
          'job',
          'pod',
          'le',
        ]
          .filter(label => keeps(outline, label))
          .join(' ')}`,
    ),
  ).toEqual(expected);
});

it('leaves out the matchers on an outcome, whose series a healthy service lacks', () => {
  const [{ selectors }] = outlineQuery(
    'a{status_code=~"5..", app="x\\"y", route!="/"}',
  );
  expect(selectors).toEqual([
    {
      metric: 'a',
      matchers: ['__name__="a"', 'app="x\\"y"', 'route!="/"'],
      equal: { app: 'x"y' },
    },
  ]);
});

it('gives only outlines that read something, whatever the text', () => {
  const token = fc.constantFrom(
    ...'( ) { } " , [ a 1 - / or by sum on group_left absent label_join'.split(
      ' ',
    ),
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 25 }), tokens => {
      for (const { selectors } of outlineQuery(tokens.join(' ')))
        expect(selectors).not.toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
