import { callersOf } from './callersOf';
import { testEdges } from './testEdges';

const SECONDS = 10;
const traffic = (requestRate, successRate = 1, p99Ms = 20) => ({
  requests: requestRate * SECONDS,
  requestRate,
  successRate,
  p95Ms: p99Ms,
  p99Ms,
});
const USUAL = { web: traffic(20), cart: traffic(20), search: traffic(20) };
const caller = (service, crossingShare, through = []) => ({
  service,
  crossingShare,
  through,
});

/** A drill of `db`, or of an edge, whose hypothesis is 95% and 500 ms. */
function test({
  during = {},
  callers = [],
  target = { service: 'db' },
  met = 200,
  report = {},
  outcome = {},
  synthetic = false,
}) {
  const services = { ...USUAL, ...during };
  const bounds = Object.entries(services).flatMap(([subject, seen]) =>
    seen
      ? [
          {
            kind: 'hypothesis',
            subject,
            unit: 'share',
            held: seen.successRate >= 0.95,
          },
          {
            kind: 'hypothesis',
            subject,
            unit: 'ms',
            label: 'p99 latency',
            direction: 'at-most',
            limit: 500,
            observed: seen.p99Ms,
            held: seen.p99Ms <= 500,
          },
        ]
      : [],
  );
  const held = bounds.every(bound => bound.held);
  const tests = testEdges(
    {
      verdict: held ? 'passed' : 'failed',
      hypothesisHeld: held,
      bounds,
      traffic: { requests: met },
      underChaos: { users: traffic(20), services },
      ...report,
    },
    callers,
    {
      baseline: { users: traffic(20), services: USUAL },
      recording: { samples: [{ stage: 'inject', services }] },
      trace: {},
      stopReason: null,
      ...outcome,
    },
    {
      step: { target, fault: { type: 'connection-timeout' } },
      experiment: {
        hypothesis: { minSuccessRate: 0.95, maxP99Ms: 500 },
        workload: { profile: 'steady', requests: [{ service: 'web' }] },
      },
      timing: { synthetic },
      replicas: { allowed: 1, total: 1 },
      watched: Object.keys(USUAL).map(service => ({ service })),
    },
  );
  return Object.fromEntries(tests.map(each => [each.dependent, each.held]));
}

describe('a drill on an edge', () => {
  const target = { service: 'cart', dependency: 'db' };
  it.each([
    [
      'fails a dependent that fails',
      { during: { cart: traffic(20, 0.2) } },
      { cart: false },
    ],
    [
      'fails it even where its own caller hides that from users',
      { during: { cart: traffic(20, 0), web: traffic(20) } },
      { cart: false },
    ],
    [
      'fails it where other traffic thins its failures out',
      { during: { cart: traffic(200, 0.97) }, met: 60 },
      { cart: false },
    ],
    [
      'fails a dependent that turns slow',
      { during: { cart: traffic(20, 1, 3000) } },
      { cart: false },
    ],
    [
      'fails a dependent that stops answering',
      { during: { cart: traffic(0, null), web: traffic(20, 0) } },
      { cart: false },
    ],
    [
      'does not blame the dependent for its caller',
      { during: { web: traffic(20, 0.5) } },
      { cart: true },
    ],
    ['says nothing after too few requests', { met: 30 }, {}],
    [
      'says nothing of two stray failures',
      { during: { cart: traffic(20, 0.99) }, met: 20 },
      {},
    ],
    [
      'says nothing without signals from the dependent',
      { during: { cart: null } },
      {},
    ],
    ['says nothing by probes of its health', { synthetic: true }, {}],
    [
      'says nothing when it is inconclusive',
      { report: { verdict: 'inconclusive', hypothesisHeld: null } },
      {},
    ],
    [
      'shows no health when it was cut short',
      { outcome: { stopReason: {} }, during: { web: traffic(20, 0) } },
      {},
    ],
  ])('%s', (_, drill, expected) => {
    expect(test({ target, ...drill })).toEqual(expected);
  });
});

describe('a drill on a service', () => {
  it('judges each caller by itself, and not one that sent it nothing', () => {
    const callers = [
      caller('cart', 0.5),
      caller('search', 0.5),
      caller('web', 0),
    ];
    expect(
      test({
        callers,
        during: { cart: traffic(20, 0.5), web: traffic(20, 0.5) },
      }),
    ).toEqual({ cart: false, search: true });
  });

  it('does not blame an edge for a failure that may have come through another caller', () => {
    const callers = [caller('cart', 0.5), caller('web', 0.5, ['cart'])];
    expect(
      test({
        callers,
        during: { cart: traffic(20, 0.5), web: traffic(20, 0.5) },
      }),
    ).toEqual({ cart: false });
    expect(test({ callers, during: { web: traffic(20, 0.5) } })).toEqual({
      cart: true,
      web: false,
    });
  });

  it('needs no trace for its only caller', () => {
    expect(test({ callers: [caller('cart', 0)] })).toEqual({ cart: true });
  });

  it('knows its callers, their share of the load, and their other ways to it', () => {
    const edges = ['web cart', 'cart db', 'web db', 'mail db']
      .map(pair => pair.split(' '))
      .map(([from, to]) => ({ from, to, async: from === 'mail' }));
    const route = { service: 'web', method: 'GET', path: '/cart' };
    const workload = {
      requests: [
        { ...route, weight: 3 },
        { ...route, path: '/', weight: 1 },
      ],
    };
    expect(
      callersOf(
        { edges, routes: [{ ...route, crosses: edges.slice(0, 2) }] },
        { target: { service: 'db' }, workload },
      ),
    ).toEqual([caller('web', 0, ['cart']), caller('cart', 0.75)]);
  });
});
