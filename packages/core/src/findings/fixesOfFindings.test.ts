import { observationSchema } from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { updatesFromSweep } from './fromSweep';
import { updatesFromChecks } from './updatesFromChecks';
import { updatesFromDrill } from './updatesFromDrill';

const workloadOf = (name, changes = {}) =>
  lodash.merge(
    {
      service: name,
      name,
      kind: 'Deployment',
      namespace: 'shop',
      desiredReplicas: 2,
      replicas: [],
      traits: {},
      definition: {
        scalable: true,
        selector: { app: name },
        abrupt: { container: name, graceSeconds: 30 },
        istio: true,
        httpHost: `${name}.shop.svc.cluster.local`,
      },
    },
    changes,
  );
const UNPROBED = { definition: { unprobed: { container: 'cart', port: 81 } } };
const ONE = { desiredReplicas: 1 };

const reportOf = (experiment, more = {}) => ({
  title: 'Drill',
  environment: 'test',
  verdict: 'failed',
  hypothesisHeld: false,
  injection: { proven: true },
  bounds: [],
  baseline: { path: { p99Ms: 40 } },
  experiment: {
    target: { service: 'cart' },
    workload: { requests: [] },
    hypothesis: {},
    blastRadius: { replicas: { count: 1 } },
    ...experiment,
  },
  ...more,
});

it('gives static findings fixes that are stored unchanged', () => {
  const fixesOf = changes =>
    updatesFromChecks('cart', 'test', workloadOf('cart', changes), '').flatMap(
      ({ observed }) => {
        if (!observed) return [];
        expect(JSON.stringify(observationSchema.parse(observed))).toBe(
          JSON.stringify(observed),
        );
        return [observed.fix];
      },
    );
  const traits = {
    probes: false,
    limits: false,
    disruptionBudget: false,
    spreadOverNodes: false,
    spreadOverZones: false,
  };
  expect(fixesOf({ ...UNPROBED, traits })).toMatchObject([
    { type: 'readiness-probe', port: 81 },
    undefined,
    { type: 'disruption-budget', selector: { app: 'cart' } },
    { type: 'spread', over: 'nodes' },
    { type: 'spread', over: 'zones' },
  ]);
  expect(fixesOf({ ...ONE, definition: { autoscaler: 'hpa' } })).toMatchObject([
    { replicas: 2, autoscaler: { name: 'hpa' } },
  ]);
  expect(fixesOf({ ...ONE, definition: { scalable: false } })).toEqual([
    undefined,
  ]);
  expect(fixesOf({ ...ONE, definition: null })).toEqual([undefined]);
});

it.each([
  ['pod-kill', ONE, true, { type: 'replicas', replicas: 2 }],
  ['pod-failure', ONE, true, { type: 'replicas' }],
  ['pod-kill', { ...ONE, definition: { scalable: false } }, true, undefined],
  ['pod-kill', UNPROBED, false, { type: 'readiness-probe' }],
  [
    'pod-kill',
    {},
    false,
    { type: 'grace-period', sleepSeconds: 5, seconds: 35 },
  ],
  ['pod-kill', UNPROBED, true, undefined],
  ['container-kill', {}, false, undefined],
  ['pod-failure', UNPROBED, false, undefined],
  ['partition', ONE, true, undefined],
])(
  'answers a failed %s of %j (all replicas: %s) with %j',
  (type, changes, allReplicas, fix) => {
    const [{ observed }] = updatesFromDrill(reportOf({ fault: { type } }), {
      allReplicas,
      workloads: [workloadOf('cart', changes)],
    });
    expect([observed.fix]).toMatchObject([fix]);
  },
);

describe('a mesh fix', () => {
  const pass = (faultType, intensity, hypothesisHeld = true) => ({
    service: 'cart',
    dependency: 'stock',
    environment: 'test',
    allReplicas: true,
    faultType,
    intensity,
    hypothesisHeld,
  });
  const SERIES = [100, 200, 400].map(ms => pass('latency', ms));
  const SOFT = [pass('partition'), ...SERIES];

  it.each([
    ['the last step that passed', SOFT, {}, {}, 400],
    [
      'nothing for a hard dependency',
      [...SOFT, pass('partition', 0, false)],
      {},
      {},
      undefined,
    ],
    ['nothing for an untested one', SERIES, {}, {}, undefined],
    [
      'nothing near the usual latency',
      [pass('partition'), pass('latency', 60)],
      {},
      {},
      undefined,
    ],
    [
      'nothing outside a mesh',
      SOFT,
      { definition: { istio: false } },
      {},
      undefined,
    ],
    ['nothing across namespaces', SOFT, {}, { namespace: 'other' }, undefined],
  ])(
    'takes from a breaking point %s',
    (_, earlier, caller, callee, timeoutMs) => {
      const [{ observed }] = updatesFromDrill(
        reportOf({
          target: { service: 'cart', dependency: 'stock' },
          fault: { type: 'latency', latencyMs: 800 },
        }),
        {
          allReplicas: true,
          earlier,
          workloads: [workloadOf('cart', caller), workloadOf('stock', callee)],
        },
      );
      expect(observed.fix?.timeoutMs).toBe(timeoutMs);
    },
  );

  it.each([
    [{ kind: 'no-timeout', usualMs: 12 }, { timeoutMs: 1000 }],
    [
      { kind: 'no-timeout', usualMs: 234 },
      { timeoutMs: 2400, host: 'stock.shop.svc.cluster.local' },
    ],
    [{ kind: 'no-timeout', usualMs: 2000 }, undefined],
    [{ kind: 'retry-storm', attempts: 9 }, { retries: 0 }],
    [{ kind: 'retry-storm', attempts: 5 }, undefined],
    [{ kind: 'hard-dependency' }, undefined],
  ])("answers a sweep's %j with %j", (found, fix) => {
    const edge = { from: 'cart', to: 'stock' };
    const findings = [{ ...edge, ...found, routes: [], trace: { faults: [] } }];
    const [{ observed }] = updatesFromSweep(
      reportOf(
        { fault: { type: 'sweep', patienceSeconds: 10 } },
        { sweep: { edges: [edge], findings } },
      ),
      [workloadOf('cart'), workloadOf('stock')],
    );
    expect([observed.fix]).toMatchObject([fix]);
  });
});
