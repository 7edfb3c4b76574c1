import { coverageOf } from './coverageOf';
import { explainDrill } from '../reports/explainDrill';
import { judgeRoutes } from './judgeRoutes';
import { recommendationsFor } from '../reports/recommendationsFor';

const experiment = {
  target: { service: 'web', dependency: 'db' },
  fault: { type: 'latency', durationSeconds: 20 },
  workload: { profile: 'steady', rps: 10, requests: [] },
  hypothesis: { minSuccessRate: 0.99 },
};
const scope: any = {
  experiment,
  step: experiment,
  watched: [],
  timing: {},
  crossingShare: 0,
};

it('names the routes that a fault did not touch, unless traces show that they cross it', () => {
  const seen: any = {
    baseline: { services: {} },
    underChaos: { services: {} },
    bounds: [],
    routes: ['GET /repos', 'GET /version'].map(route => ({
      subject: 'users',
      route,
    })),
    onLoad: { routes: ['GET /repos'] },
  };
  expect(coverageOf(seen, scope).limits).toEqual([
    'The fault was not seen to touch GET /version, which may not use db.',
  ]);
  expect(coverageOf(seen, { ...scope, crossingShare: 1 }).limits).toEqual([]);
});

it('judges methods apart, but does not list a lone one as a route', () => {
  const listedOf = (...methods) => {
    const routes = methods.map(route => ({
      route,
      requests: 9,
      failures: 0,
      unknown: 0,
    }));
    const stage: any = { users: null, services: { web: { routes } } };
    const watched = [{ service: 'web', judged: true }];
    return judgeRoutes(stage, stage, { ...scope, watched }).map(
      ({ route }) => route,
    );
  };
  expect(listedOf('GET')).toEqual([]);
  expect(listedOf('GET', 'POST')).toEqual(['GET', 'POST']);
});

it('names a route once, however the load and the services spell it', () => {
  const routes = [
    ['web', '/cars/:car'],
    ['users', 'GET /cars/{id}'],
    ['users', 'POST /cars/{id}'],
    ['web', '/other'],
  ].map(([subject, route]) => ({ subject, route, state: 'failed' }));
  const report: any = {
    verdict: 'failed',
    hypothesisHeld: false,
    experiment,
    routes,
    preflight: [],
    reach: [],
    bounds: [],
  };
  expect(explainDrill(report, 'too many failed').summary).toMatch(
    'with failures on GET /cars/{id}, POST /cars/{id} and /other;',
  );
});

it('says how much more traffic a verdict needs', () => {
  const report: any = {
    verdict: 'inconclusive',
    experiment,
    preflight: [],
    injection: { proven: true },
    traffic: { requests: 150, required: 299, enough: false },
  };
  expect(recommendationsFor(report)).toEqual([
    'Raise the rate of the workload to 24 a second, or lengthen the fault to 48 s.',
  ]);
});
