import { gatePolicySchema } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { constraintsSchema } from '../constraints/constraintsSchema';
import { completeExperiment } from '../files/completeExperiment';
import { compareWithFile } from './compareWithFile';
import { demandsOf } from './demandsOf';
import { judgeDemand } from './judgeDemand';
import { isUnmet } from './judgeGate';
import { trialsFor } from './trialsFor';

const NOW = new Date('2027-01-20');
const USUAL = { minSuccessRate: 0.99, maxP99Ms: 2000 };
const BOTH = { requires: { softDependencies: true, oneReplica: true } };

/** `a` cut off from `b` for 30 s, and holding, unless changed. */
function drill({
  seconds = 30,
  hypothesis = USUAL,
  held = true,
  ...changes
}: any = {}) {
  return {
    drillId: 'd',
    service: 'a',
    dependency: 'b',
    environment: 'lab',
    faultType: 'partition',
    allReplicas: true,
    hypothesisHeld: held,
    at: '2027-01-10',
    edges: [{ dependent: 'a', dependency: 'b', held }],
    experiment: { fault: { durationSeconds: seconds }, hypothesis },
    ...changes,
  };
}
const kill = (changes = {}) =>
  drill({
    dependency: undefined,
    edges: [],
    faultType: 'pod-kill',
    allReplicas: false,
    replicaBound: '1 replica',
    ...changes,
  });

function judge(policies: object[], drills: any[], findings: any[] = []) {
  const owned = policies.map((policy, at) => ({
    entityRef: `owner-${at}`,
    policy: gatePolicySchema.parse(policy),
  }));
  return demandsOf(owned, ['b'], USUAL).map(demand =>
    judgeDemand(demand, trialsFor(demand, 'a', drills), findings, NOW),
  );
}

describe('the loss of a dependency', () => {
  const ofDependency = { service: 'b', dependency: undefined };
  it.each([
    ['met', 'passed in lab', {}, [drill()]],
    [
      'met',
      'passed',
      {},
      [drill({ ...ofDependency, faultType: 'pod-failure' })],
    ],
    [
      'met',
      'passed',
      { countSweeps: true, minDurationSeconds: '2m' },
      [drill({ marked: true })],
    ],
    ['met', 'passed', {}, [drill({ held: false, at: '2027-01-01' }), drill()]],
    ['met', 'passed', {}, [drill({ at: '2027-01-01' }), drill({ stale: 'x' })]],
    ['missing', 'No drill', {}, []],
    ['missing', 'No drill', {}, [drill({ faultType: 'latency' })]],
    ['missing', 'No drill', {}, [drill(ofDependency)]],
    ['missing', 'only some replicas', {}, [drill({ allReplicas: false })]],
    ['missing', 'countSweeps', {}, [drill({ marked: true })]],
    ['missing', 'redeployed', {}, [drill({ stale: 'redeployed' })]],
    ['missing', '30 s, and 60 s', { minDurationSeconds: '1m' }, [drill()]],
    ['missing', '7 days old', { maxAgeDays: '7d' }, [drill()]],
    [
      'missing',
      'rate of 0.5',
      {},
      [drill({ hypothesis: { ...USUAL, minSuccessRate: 0.5 } })],
    ],
    [
      'missing',
      'within 2000 ms',
      {},
      [drill({ hypothesis: { minSuccessRate: 0.99 } })],
    ],
    [
      'failed',
      'failed in lab',
      {},
      [drill({ at: '2027-01-01' }), drill({ held: false })],
    ],
    [
      'failed',
      'failed in staging',
      {},
      [
        drill({ held: false, at: '2027-01-01', environment: 'staging' }),
        drill(),
      ],
    ],
    ['excused', 'hard', { hardDependencies: ['B'] }, []],
  ])('is %s: %s (%#)', (status, words, terms, drills) => {
    expect(judge([{ ...BOTH, ...terms }], drills)[0]).toMatchObject({
      title: 'Survives the loss of b',
      status,
      detail: expect.stringContaining(words),
    });
  });

  it('is excused by accepting its own failure, and no other finding', () => {
    const statusWith = (changes: object, drills = [drill({ held: false })]) =>
      judge([BOTH], drills, [
        {
          kind: 'broken-hypothesis',
          dependency: 'b',
          status: 'accepted',
          drill: { id: 'd' },
          acceptance: { by: 'ann', until: '2027-02-01' },
          ...changes,
        },
      ])[0].status;
    expect([
      statusWith({}),
      statusWith({ status: 'open' }),
      statusWith({ kind: 'missed-alert' }),
      statusWith({ drill: { id: 'of latency' } }),
      statusWith({}, []),
    ]).toEqual(['excused', 'failed', 'failed', 'failed', 'missing']);
  });
});

describe('the loss of one replica', () => {
  it.each([
    ['met', [kill()]],
    ['missing', [kill({ allReplicas: true })]],
    ['missing', [kill({ service: 'b' }), drill()]],
    ['failed', [kill({ held: false })]],
  ])('is %s (%#)', (status, drills) => {
    expect(judge([BOTH], drills)[1].status).toBe(status);
  });

  it.each([
    ['excused', '1 replica'],
    ['missing', '3 replicas'],
    ['missing', 'all replicas'],
  ])('is %s once the failed loss of %s is accepted', (status, replicaBound) => {
    const accepted = {
      kind: 'broken-hypothesis',
      status: 'accepted',
      drill: { id: 'd' },
      acceptance: { by: 'ann', until: '2027-02-01' },
    };
    const failure = kill({ held: false, replicaBound });
    expect(judge([BOTH], [failure], [accepted])[1].status).toBe(status);
  });
});

describe('a drill, beside a required file', () => {
  const ground = {
    constraints: constraintsSchema.parse({ blastRadius: { replicas: 'all' } }),
    setting: {
      environment: 'lab',
      deployment: { namespace: 'n', desiredReplicas: 2 },
      minSeconds: 0,
    },
  };
  const requests = [
    { service: 'a', method: 'GET' as const, path: '/', weight: 1 },
  ];
  const slow = { type: 'latency' };
  const sweep = { type: 'sweep' };
  const replay = {
    route: 'GET /',
    faults: [{ from: 'a', to: 'b', kind: 'hang' }],
  };
  it.each([
    ['same', slow, { workload: { rps: 1 } }],
    ['same', sweep, {}],
    ['harder', slow, { fault: { ...slow, latencyMs: 900 } }],
    ['other', slow, { fault: { ...slow, latencyMs: 1 } }],
    ['other', slow, { fault: { ...slow, durationSeconds: 15 } }],
    ['other', slow, { hypothesis: { minSuccessRate: 0.5 } }],
    ['other', slow, { blastRadius: { replicas: { count: 1 } } }],
    ['other', slow, { fault: sweep }],
    ['other', sweep, { fault: { ...sweep, replay } }],
    ['other', sweep, { fault: { ...sweep, durationSeconds: 1 } }],
    ['other', sweep, { fault: { ...sweep, patienceSeconds: 60 } }],
  ])('is %s than %j, with %j', (likeness, fault, changes) => {
    const file: any = { target: { service: 'a' }, fault };
    const ran = completeExperiment({ ...file, ...changes }, [
      { ...ground, requests, callers: ['a'] },
    ]);
    expect(compareWithFile(ran, file, [ground])).toBe(likeness);
  });

  const order = { ...requests[0], method: 'POST', body: '{"items":500}' };
  it.each([
    ['same', {}],
    ['harder', { rps: 20 }],
    ['other', { seed: 2 }],
    ['other', { requests: [{ ...order, body: '{"items":1}' }] }],
    ['other', { requests: [order, { ...requests[0], weight: 1000 }] }],
  ])('is %s than one that states its load, with %j', (likeness, changes) => {
    const workload = { rps: 10, seed: 1, requests: [order] };
    const file: any = { target: { service: 'a' }, fault: slow, workload };
    const ran = completeExperiment(
      { ...file, workload: { ...workload, ...changes } },
      [{ ...ground, requests }],
    );
    expect(compareWithFile(ran, file, [ground])).toBe(likeness);
  });
});

it("no further policy makes up for what another's gate lacks", () => {
  const anyPolicy = fc.record(
    {
      requires: fc.constantFrom(
        BOTH.requires,
        { oneReplica: true },
        { softDependencies: true },
      ),
      hardDependencies: fc.constant(['b']),
      minDurationSeconds: fc.constantFrom(1, 60),
      hypothesis: fc.constantFrom({ minSuccessRate: 0.5 }, { maxP99Ms: 9000 }),
      countSweeps: fc.boolean(),
      maxAgeDays: fc.constantFrom(1, 90),
    },
    { requiredKeys: ['requires'] },
  );
  const changes = fc.record({
    marked: fc.boolean(),
    seconds: fc.constantFrom(5, 60),
    hypothesis: fc.constantFrom(
      USUAL,
      { ...USUAL, minSuccessRate: 0.5 },
      { ...USUAL, maxP99Ms: 9000 },
    ),
  });
  fc.assert(
    fc.property(anyPolicy, anyPolicy, changes, (team, own, ran) => {
      const unmet = (...policies: object[]) =>
        judge(policies, [drill(ran), kill(ran)])
          .filter(isUnmet)
          .map(({ title }) => title);
      expect(unmet(team, own)).toEqual(expect.arrayContaining(unmet(team)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
