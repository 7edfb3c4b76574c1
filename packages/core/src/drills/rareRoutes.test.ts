import { silencedRoute } from './inconclusiveReasons';
import { judgeRoutes } from './judgeRoutes';

const scope = {
  experiment: {
    hypothesis: { minSuccessRate: 0.99 },
    workload: { profile: 'existing', requests: [] },
  },
  watched: [{ service: 'web', entryPoint: true, judged: true }],
  timing: {},
};

/** A hundred requests a second to one route, beside these to a rare one. */
function stage(seconds, requests, failures = 0) {
  const all = 100 * seconds + requests;
  const routes = [
    { route: '/', requests: 100 * seconds, failures: 0, unknown: 0 },
    { route: '/rare', requests, failures, unknown: 0 },
  ];
  return {
    start: 0,
    end: seconds * 1000,
    users: null,
    services: { web: { requests: all, requestRate: all / seconds, routes } },
  };
}

it.each([
  [20, 'failed'],
  [11, 'failing-before'],
])(
  'a route that failed half of its requests, and then %i of 20, is %s',
  (failures, state) => {
    expect(
      judgeRoutes(stage(48, 16, 8), stage(60, 20, failures), scope),
    ).toContainEqual(expect.objectContaining({ route: '/rare', state }));
  },
);

it('a rare route that falls silent beyond chance may have hung', () => {
  expect(silencedRoute(stage(48, 24), stage(30, 0), scope)).toMatch(
    /0 requests to \/rare where about 15 were due/,
  );
});

it('a few requests in the baseline promise none in a long fault', () => {
  expect(silencedRoute(stage(48, 2), stage(600, 0), scope)).toBeUndefined();
});
