import {
  Experiment,
  experimentFileSchema,
  experimentSchema,
  FAULT_TYPES,
  RATE_PROFILES,
  spanOf,
  writtenStepsOf,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { constraintsSchema } from '../constraints/constraintsSchema';
import { buildExperiment, usualFault } from '../experiments/buildExperiment';
import { applyOverrides, requestsOnRoutes } from './applyOverrides';
import { completeExperiment } from './completeExperiment';
import { locateProblem } from './locateProblem';
import { writeExperimentFile } from './writeExperimentFile';
import { YamlFile } from './YamlFile';

const get = (path: string, more = {}) =>
  ({ service: 'web', method: 'GET', path, weight: 1, ...more } as const);
const DEFAULTS = {
  constraints: constraintsSchema.parse({
    faults: {
      latency: { latencyMs: { max: 900, default: 250 } },
      partition: {},
      'pod-kill': {},
    },
    blastRadius: { replicas: 'all', maxDurationSeconds: 3000 },
  }),
  setting: {
    environment: 'lab',
    deployment: { namespace: 'shop', desiredReplicas: 2 },
    minSeconds: 0,
  },
  requests: [get('/pay')],
};

const read = (text: string) =>
  new YamlFile('f.yaml', text, experimentFileSchema);
function experimentIn(text: string, overrides = {}, defaults = {}): Experiment {
  const file = applyOverrides(read(text).value, overrides);
  return completeExperiment(
    file,
    writtenStepsOf(file).map(() => ({ ...DEFAULTS, ...defaults })),
  );
}
const STEPS = `steps:
  - { target: a, fault: pod-kill }
  - target: { service: a, dependency: b }
    fault: { type: latency, durationSeconds: 1m30s }
    startAfterSeconds: 10s`;

describe('an experiment file', () => {
  it.each(['latency', 'partition', 'pod-kill'] as const)(
    "with only a target and %s is the portal's offer",
    type => {
      const { constraints, setting, requests } = DEFAULTS;
      const fault = usualFault(type, constraints);
      expect(experimentIn(`target: Cart\nfault: ${type}`)).toEqual(
        buildExperiment(
          { target: { service: 'cart' }, fault, requests },
          setting,
          constraints,
        ),
      );
    },
  );

  it('keeps what it states, even beyond the constraints, and sends enough for its own hypothesis', () => {
    expect(
      experimentIn(`target: a
fault: { type: latency, latencyMs: 1.1s, durationSeconds: 2m }
hypothesis: { minSuccessRate: 0.999 }`),
    ).toMatchObject({
      fault: { latencyMs: 1100, durationSeconds: 120 },
      workload: { rps: 38 },
      blastRadius: { maxDurationSeconds: 150 },
    });
  });

  it.each([
    'target: a\nfault: latency\nblastRadius: { replicas: { count: 1 } }',
    'steps: [{ target: a, fault: latency, replicas: { count: 1 } }]',
  ])('sends enough to one replica of two in %j', text => {
    const rateOf = (file: string) =>
      experimentIn(`${file}\nhypothesis: { minSuccessRate: 0.997 }`).workload
        .rps;
    expect(rateOf(text) / rateOf('target: a\nfault: latency')).toBeCloseTo(
      2,
      1,
    );
  });

  it('gives each step its usual replicas, and the whole its time', () => {
    expect(experimentIn(STEPS)).toMatchObject({
      steps: [
        { replicas: { count: 1 }, startAfterSeconds: 0 },
        { replicas: 'all', fault: { latencyMs: 250, durationSeconds: 90 } },
      ],
      blastRadius: { maxDurationSeconds: 130 },
    });
  });

  it.each(['\r\n', '\r'])('reads the same with a BOM and %j', end => {
    const saved = `\uFEFF---\nversion: '1'\n${STEPS}\n\n---\n`.replaceAll(
      '\n',
      end,
    );
    expect(experimentIn(saved)).toEqual(experimentIn(STEPS));
  });

  it.each([
    ['# nothing\n', 'f.yaml is empty'],
    ['target: a\nfault: [', 'f.yaml:2: this is not valid YAML'],
    ['target: a\n', 'f.yaml:1: fault: is missing'],
    ['target: a\nfault: flood', 'f.yaml:2: fault: must be one of: pod-kill'],
    ['target: a\nfault:\n  type: flood', 'f.yaml:3: fault.type: must be one'],
    [
      'target: a\nfault:\n  type: latency\n  delay: 5ms',
      'f.yaml:4: fault.delay: delay is not one of: type, durationSeconds, latencyMs',
    ],
    [
      'target: a\nfault:\n  type: latency\n  latencyMs: 5 years',
      'f.yaml:4: fault.latencyMs: must be a time such as',
    ],
    [
      'fault: partition\ntarget:\n  service: a\n  dependency:',
      'f.yaml:4: target.dependency: needs a value',
    ],
    [`${STEPS}\n    replicas: 2`, 'f.yaml:6: steps.1.replicas: must be {'],
    [`version: 2\n${STEPS}`, 'f.yaml:1: version: must be 1'],
    [`${STEPS}\n---\n${STEPS}`, 'f.yaml:6: a second document'],
    [
      `${STEPS}\nworkload:\n  requests:\n    - service: web\n      path: /\n      headers: { Authorization: Bearer s3cret }`,
      /^f.yaml:10: workload.requests.0.headers.Authorization: would be shown in reports: name a headerSet(?!.*s3cret)/,
    ],
  ])('says where %j is wrong', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it("places the portal's refusals too", () => {
    const placed = (message: string) =>
      locateProblem(read(STEPS), message).split(' ')[0];
    expect(
      ['Step 2: fault.durationSeconds: no', 'target: no', 'No.'].map(placed),
    ).toEqual(['f.yaml:4:', 'f.yaml:2:', 'f.yaml:']);
  });
});

describe('the flags', () => {
  it('set the delay, the duration and the rate', () => {
    expect(
      experimentIn('{ target: a, fault: { type: latency, latencyMs: 5 } }', {
        delayMs: 700,
        durationSeconds: 20,
        rps: 500,
      }),
    ).toMatchObject({
      fault: { latencyMs: 700, durationSeconds: 20 },
      workload: { rps: 500 },
    });
    expect(experimentIn(STEPS, { delayMs: 7 }).steps![1].fault).toMatchObject({
      latencyMs: 7,
    });
  });

  it.each([
    ['{ target: a, fault: partition }', { delayMs: 5 }, {}, '--delay: part'],
    [STEPS, { durationSeconds: 5 }, {}, '--duration: there are several'],
    [`${STEPS}\nworkload: { profile: existing }`, { rps: 5 }, {}, '--rate:'],
    [STEPS, { rps: 5 }, { requests: [] }, 'no request is known'],
  ])(
    'are refused where they would do nothing (%#)',
    (text, flags, known, why) => {
      expect(() => experimentIn(text, flags, known)).toThrow(why);
    },
  );

  const known = [
    get('/cart?user=1', { headerSet: 'shopper' }),
    get('/login', { headerSet: 'shopper', journey: 'buy' }),
    get('/pay', { headerSet: 'shopper', journey: 'buy', method: 'POST' }),
  ];
  it.each([
    ['/cart', [known[0]]],
    ['post /pay', known.slice(1)],
    ['/new', [get('/new', { headerSet: 'shopper' })]],
    ['cart /new', [get('/new', { service: 'cart' })]],
    ['cart PUT /new', [get('/new', { service: 'cart', method: 'PUT' })]],
  ])('send the route %s', (route, requests) => {
    expect(requestsOnRoutes([route], known, 'a')).toEqual(requests);
  });

  it('refuse a route that is none, or that could go to several services', () => {
    expect(() => requestsOnRoutes(['cart'], known, 'a')).toThrow('be like');
    const two = [get('/a'), get('/b', { service: 'app' })];
    expect(() => requestsOnRoutes(['/c'], two, 'a')).toThrow('web GET /c');
  });
});

describe('an exported experiment', () => {
  const some = (fields: object, ...requiredKeys: string[]) =>
    fc.record(fields, { requiredKeys, noNullPrototype: true } as never);
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 30 }),
    fc.constantFrom(
      '30s',
      'null',
      '1e3',
      ' \n ',
      'a: b\n# c',
      '<<',
      '*a',
      '\r\n',
    ),
  );
  const id = fc.constantFrom('cart', '007', 'true', 'resource:other/db');
  const durationSeconds = fc.integer({ min: 1, max: 600 });
  const type = (...types: string[]) => fc.constantFrom(...types);
  const replicas = fc.constantFrom('all', { count: 2 }, { percent: 50 });
  const fault = fc.oneof(
    some(
      {
        type: type(...FAULT_TYPES.filter(t => t !== 'application')),
        durationSeconds,
      },
      'type',
      'durationSeconds',
    ),
    some(
      {
        type: type('http-error'),
        durationSeconds,
        body: text,
        retryAfterSeconds: fc.nat(9),
      },
      'type',
      'durationSeconds',
    ),
    fc.record({
      type: type('application'),
      durationSeconds,
      name: type('stall'),
    }),
    some(
      {
        type: type('sweep'),
        durationSeconds,
        callers: fc.array(id, { minLength: 1 }),
        faults: fc.constant(['hang']),
        replay: fc.constant({
          route: 'GET /',
          faults: [{ from: 'a', to: 'b', kind: 'hang' }],
        }),
      },
      'type',
      'durationSeconds',
      'callers',
    ),
  );
  const target = some({ service: id, dependency: id }, 'service');
  const step = some(
    {
      target,
      fault,
      replicas,
      namespace: id,
      runner: id,
      domain: fc.constant({ kind: 'zone', name: 'a' }),
    },
    'target',
    'fault',
  );
  const request = fc.oneof(
    some(
      {
        service: id,
        path: type('/', '/a?b=#c'),
        method: type('GET', 'POST'),
        weight: fc.constantFrom(1, 0.25),
        body: text,
        headers: fc.dictionary(type('accept', 'x-waitMs'), text, {
          noNullPrototype: true,
        }),
        headerSet: id,
      },
      'service',
      'path',
    ),
    fc.record({
      service: id,
      path: type('/login'),
      journey: id,
      form: fc.dictionary(type('<<', 'no', '1'), text, {
        noNullPrototype: true,
      }),
      take: fc.constant({ id: { json: 'items.0.id' } }),
    }),
  );
  const workload = fc.oneof(
    fc.constant({ profile: 'existing', rps: 0, requests: [] }),
    some(
      {
        profile: type(...RATE_PROFILES),
        rps: fc.constantFrom(0.5, 10, 5000),
        requests: fc.array(request, { minLength: 1, maxLength: 4 }),
        peakRps: fc.constant(6000),
        seed: fc.nat(),
      },
      'rps',
      'requests',
    ),
  );
  const anyExperiment = fc
    .tuple(
      fc.oneof(
        fc.record({ target, fault }),
        fc.array(step, { minLength: 1, maxLength: 3 }).map(steps => ({
          steps: steps.map((each, at) => ({
            ...each,
            startAfterSeconds: at * 7,
          })),
        })),
      ),
      some(
        {
          workload,
          runner: id,
          hypothesis: some(
            {
              minSuccessRate: fc.constantFrom(0.5, 0.999),
              maxP99Ms: fc.constant(0.5),
              maxQueueLag: fc.nat(),
            },
            'minSuccessRate',
          ),
        },
        'workload',
        'hypothesis',
      ),
      fc.record({
        replicas,
        maxErrorRate: fc.constantFrom(0, 1),
        spare: fc.constantFrom(0, 30, 99),
      }),
    )
    .map(([aim, terms, { spare, ...bounds }]: any[]) =>
      experimentSchema.parse({
        ...aim,
        ...terms,
        blastRadius: {
          ...bounds,
          environment: 'lab',
          namespace: 'other',
          maxDurationSeconds:
            spare + spanOf(aim.steps ?? [{ ...aim, startAfterSeconds: 0 }]),
        },
      }),
    );

  it('is the same experiment when it is read again, whatever would be offered', () => {
    fc.assert(
      fc.property(anyExperiment, experiment => {
        const written = writeExperimentFile(experiment, 'schema.json');
        expect(experimentIn(written)).toEqual(experiment);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
