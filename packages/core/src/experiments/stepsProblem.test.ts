import { stepsProblem } from './stepsProblem';

const step = (type, dependency, more = {}) => ({
  target: { service: 'checkout', dependency },
  fault: { type, durationSeconds: 30 },
  startAfterSeconds: 0,
  replicas: 'all',
  ...more,
});
const inZone = name => ({ domain: { kind: 'zone', name } });

it.each([
  ['takes down replicas', step('pod-failure', undefined)],
  ['the same fault', step('latency', 'db')],
  ['the same calls', step('http-error', 'db')],
  ['different replicas', step('partition', 'cache', inZone('a'))],
  [
    'litmus keeps only one',
    step('partition', 'cache', { soleRunner: 'litmus' }),
  ],
])(
  'refuses an overlap for "%s", and allows the same steps in turn',
  (cause, second) => {
    const first = step('latency', 'db');
    expect(stepsProblem([first, second])).toContain(cause);
    expect(
      stepsProblem([first, { ...second, startAfterSeconds: 30 }]),
    ).toBeUndefined();
  },
);

it('allows faults on different calls, and stress beside a network fault', () => {
  expect(
    stepsProblem([
      step('latency', 'db'),
      step('partition', 'cache'),
      step('cpu-stress', undefined, { soleRunner: 'litmus' }),
    ]),
  ).toBeUndefined();
});
