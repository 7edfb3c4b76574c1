import { evidenceOf } from './evidenceOf';

it.each([
  [{}, 'all replicas'],
  [{ replicas: { count: 1 } }, '1 replica'],
  [{ domain: { kind: 'zone', name: 'a' } }, undefined],
])('gives the bound that a step with %j really had', (more, bound) => {
  const step = {
    target: { service: 'cart' },
    fault: { type: 'pod-failure', durationSeconds: 10 },
  };
  const experiment = {
    ...step,
    steps: [{ ...step, ...more }],
    blastRadius: { replicas: 'all' },
  };
  expect(evidenceOf({ verdict: 'passed', experiment }, {}).replicaBound).toBe(
    bound,
  );
});
