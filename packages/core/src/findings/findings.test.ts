import fc from 'fast-check';
import lodash from 'lodash';
import { daysAgo, drill, edgeTest, NOW } from '../__testUtils__/topologies';
import { constraintsSchema } from '../constraints/constraintsSchema';
import { evidenceOf } from '../drills/evidenceOf';
import { findBreakingPoint, planBreakingPoint } from '../series/breakingPoint';
import { standingFailures } from '../topology/evidence';
import { compareDrills, experimentIdentity } from './compareDrills';
import { applyUpdate } from './FindingState';
import { issueUrlOf } from './issueUrlOf';
import { judgeGate } from '../gate/judgeGate';
import { resilienceScore } from './resilienceScore';
import { markOutdated, passesOf } from './staleness';
import { updatesFromChecks } from './updatesFromChecks';
import { updatesFromDrill } from './updatesFromDrill';

const EXPERIMENT = {
  target: { service: 'checkout', dependency: 'payment' },
  fault: { type: 'latency', latencyMs: 800, jitterMs: 0, durationSeconds: 30 },
  workload: {
    profile: 'steady',
    rps: 10,
    requests: [{ service: 'web', method: 'GET', path: '/pay' }],
  },
  hypothesis: { minSuccessRate: 0.99, maxP99Ms: 500 },
  blastRadius: { environment: 'test', namespace: 'shop', replicas: 'all' },
};
const report = (verdict, changes = {}) =>
  lodash.merge(
    {
      id: verdict,
      title: 'Slow',
      service: 'checkout',
      environment: 'test',
      endedAt: daysAgo(0),
      verdict,
      hypothesisHeld: verdict === 'passed',
      experiment: structuredClone(EXPERIMENT),
      injection: { proven: true },
      bounds: [],
      edges: [edgeTest('checkout > payment', verdict === 'passed')],
      recovery: { recovered: true, outstanding: [] },
      reach: [{ service: 'checkout' }, { service: 'web' }, { service: 'cart' }],
    },
    changes,
  );
const after = (kind, ...reports) =>
  reports
    .flatMap(each =>
      updatesFromDrill(each, { allReplicas: each.allReplicas ?? true }),
    )
    .filter(({ key }) => key.kind === kind)
    .reduce(applyUpdate, undefined);
const ONE_REPLICA = { experiment: { blastRadius: { replicas: { count: 1 } } } };
const latency = latencyMs => ({ experiment: { fault: { latencyMs } } });

describe('a finding from drills', () => {
  const broken = (...reports) => after('broken-hypothesis', ...reports);

  it('stays open when an earlier pass comes in late', () => {
    const late = report('passed', { endedAt: daysAgo(1) });
    expect(broken(report('failed'), late).closure).toBeUndefined();
  });

  it('is one however often it is seen, closes on a pass, and opens anew', () => {
    expect(broken(report('failed'), report('failed'))).toMatchObject({
      timesSeen: 2,
      observations: [
        {
          title:
            'checkout has no timeout with a fallback for when payment is 800 ms slower',
        },
      ],
    });
    expect(broken(report('failed'), report('passed')).closure.drillId).toBe(
      'passed',
    );
    const reopened = broken(
      report('failed'),
      report('passed'),
      report('failed'),
    );
    expect([reopened.closure, reopened.timesSeen]).toEqual([undefined, 1]);
  });

  it.each([
    ['a milder fault', latency(400)],
    ['a shorter fault', { experiment: { fault: { durationSeconds: 5 } } }],
    ['a laxer hypothesis', { experiment: { hypothesis: { maxP99Ms: 5000 } } }],
    ['a longer drain', { experiment: { hypothesis: { maxDrainSeconds: 61 } } }],
    ['less load', { experiment: { workload: { rps: 2 } } }],
    [
      'other requests',
      { experiment: { workload: { requests: [{ path: '/' }] } } },
    ],
    ['fewer replicas', { allReplicas: false, ...ONE_REPLICA }],
    ['an inconclusive drill', { verdict: 'inconclusive' }],
  ])('is not closed by %s', (_, changes) => {
    expect(
      broken(report('failed'), report('passed', changes)).closure,
    ).toBeUndefined();
  });

  it('is closed by the same drill once its only replica has company', () => {
    const rerun = report('passed', { ...ONE_REPLICA, allReplicas: false });
    expect(broken(report('failed', ONE_REPLICA), rerun).closure).toBeDefined();

    const evidence = (verdict, total, endedAt) =>
      evidenceOf(
        report(verdict, {
          ...ONE_REPLICA,
          endedAt,
          injection: { replicas: ['a'] },
        }),
        { allReplicas: total === 1 },
      );
    expect(
      standingFailures([
        evidence('failed', 1, daysAgo(1)),
        evidence('passed', 2, daysAgo(0)),
      ]),
    ).toEqual([]);
  });

  it('stays open until its strongest failure is answered', () => {
    const failures = [report('failed'), report('failed', latency(400))];
    expect(
      broken(...failures, report('passed', latency(400))).closure,
    ).toBeUndefined();
    expect(
      broken(...failures, report('passed', latency(1600))).closure,
    ).toBeDefined();
  });

  it('lists what did not recover with the steps to restore it, but not mere missing data', () => {
    const recovery = {
      recovered: false,
      outstanding: ['No requests reach web any more.'],
    };
    expect(
      after('no-recovery', report('failed', { recovery })).observations[0],
    ).toMatchObject({
      evidence: recovery.outstanding,
      remedy: expect.arrayContaining([
        expect.stringContaining('restart web in test'),
      ]),
    });
    expect(
      after(
        'no-recovery',
        report('failed', { recovery: { ...recovery, onlyMissing: true } }),
      ),
    ).toBeUndefined();
  });

  it('proposes the missing alert, and closes only when one fires', () => {
    const alerts = verdict =>
      report('failed', {
        diagnosis: {
          alerts: {
            verdict,
            message: 'Silence.',
            proposedRule: { name: 'WebErrors', yaml: 'alert: WebErrors' },
          },
        },
      });
    expect(after('missed-alert', alerts('too-short'))).toBeUndefined();
    const open = after('missed-alert', alerts('missed'), alerts('too-short'));
    expect([open.observations[0].yaml, open.closure]).toEqual([
      'alert: WebErrors',
      undefined,
    ]);
    expect(
      after('missed-alert', alerts('missed'), alerts('alerted')).closure,
    ).toBeDefined();
  });
});

it('raises static findings only for what is known to be lacking', () => {
  const updates = updatesFromChecks(
    'cart',
    'test',
    {
      desiredReplicas: 1,
      replicas: [],
      traits: { probes: true, disruptionBudget: false },
    },
    daysAgo(0),
  );
  expect(
    updates.map(update => [update.key.kind, 'observed' in update]),
  ).toEqual([
    ['one-replica', true],
    ['no-probes', false],
    ['no-budget', false],
    ['one-node', false],
    ['one-zone', false],
  ]);
});

it('names the node or the zone that all replicas share', () => {
  const evidenceFor = traits =>
    updatesFromChecks(
      'cart',
      'test',
      {
        desiredReplicas: 2,
        replicas: [{}, { node: 'n1', zone: 'west' }],
        traits,
      },
      daysAgo(0),
    ).flatMap(({ observed }) => observed?.evidence ?? []);
  expect(evidenceFor({ spreadOverNodes: false })).toEqual([
    expect.stringContaining('on the node n1'),
  ]);
  expect(
    evidenceFor({ spreadOverNodes: true, spreadOverZones: false }),
  ).toEqual([expect.stringContaining('in the zone west')]);
});

it.each([{ kind: 'DaemonSet' }, { autoscaler: { wakesFromZero: true } }])(
  'asks for no second replica of %j',
  more => {
    const deployment = {
      desiredReplicas: 1,
      replicas: [],
      traits: {},
      ...more,
    };
    expect(
      updatesFromChecks('cart', 'test', deployment, daysAgo(0)).filter(
        update => 'observed' in update,
      ),
    ).toEqual([]);
  },
);

it('opens no finding about an unknown number of replicas, and closes one that was opened', () => {
  const updatesOf = (replicasUnknown: boolean) =>
    updatesFromChecks(
      'cart',
      'test',
      { desiredReplicas: 1, replicas: [], replicasUnknown, traits: {} },
      daysAgo(0),
    ).filter(({ key }) => key.kind === 'one-replica');
  expect(updatesOf(true).reduce(applyUpdate, undefined)).toBeUndefined();
  expect(
    [false, true].flatMap(updatesOf).reduce(applyUpdate, undefined).closure
      .message,
  ).toBe('How many replicas cart runs is unknown.');
});

it('closes the finding of a missing budget once only one replica is left', () => {
  const state = [2, 1]
    .flatMap(desiredReplicas =>
      updatesFromChecks(
        'cart',
        'test',
        { desiredReplicas, replicas: [], traits: { disruptionBudget: false } },
        daysAgo(0),
      ),
    )
    .filter(({ key }) => key.kind === 'no-budget')
    .reduce(applyUpdate, undefined);
  expect(state.closure.message).toBe('One replica needs no budget.');
});

describe('a pass', () => {
  it('is none if a dependent failed on the few requests that met the fault', () => {
    const held = edges =>
      evidenceOf(report('passed', { edges, injection: { replicas: ['a'] } }), {
        allReplicas: true,
      }).hypothesisHeld;
    expect(held([edgeTest('checkout > payment', true)])).toBe(true);
    expect(held([edgeTest('checkout > payment', false)])).toBe(false);
  });

  const pass = drill('a > b', true, {
    revision: 'v1',
    neighbourhood: ['a → b'],
    edges: [{ ...edgeTest('a > b', true), revision: 'v1' }],
  });
  const present = (revision, ...edges) => ({
    revisionSince: () => revision,
    neighbourhoodOf: () => edges,
  });

  it.each([
    [undefined, pass, present('v1', 'a → b')],
    ['the workload of a has changed', pass, present('v2', 'a → b')],
    ['the edge a → c is new', pass, present('v1', 'a → b', 'a → c')],
    ['the edge a → b is gone', pass, present('v1')],
    [
      'it is more than 90 days old',
      { ...pass, at: daysAgo(91) },
      present('v1', 'a → b'),
    ],
  ])('is stale because: %s', (stale, evidence, now) => {
    const passes = passesOf([evidence], now, NOW);
    expect(passes[0].stale).toBe(stale);
    expect(judgeGate({ service: 'a', passes, findings: [] }).passed).toBe(
      !stale,
    );
  });

  it('is outdated for its edge too, and a failure never is', () => {
    expect(markOutdated(pass, present('v2', 'a → b'))).toMatchObject({
      outdated: true,
      edges: [{ outdated: true }],
    });
    const failure = drill('a > b', false, { revision: 'v1' });
    expect(markOutdated(failure, present('v2'))).toEqual(failure);
  });

  it('counts for the gate of its own environment only', () => {
    const facts = {
      service: 'a',
      passes: passesOf([pass], present('v1', 'a → b'), NOW),
      findings: [
        { status: 'open', environment: 'other', title: 'Weak' },
        { status: 'open', environment: 'test', kind: 'one-node' },
      ],
    };
    expect(judgeGate({ ...facts, environment: 'test' }).passed).toBe(true);
    expect(judgeGate({ ...facts, environment: 'other' }).reasons).toEqual([
      'No drill of a has passed in other. Run one.',
      'Open finding in other: Weak.',
    ]);
  });
});

describe('the resilience score', () => {
  const dependency = fc.constantFrom(undefined, 'b', 'c', 'gone');
  const evidence = fc.record({
    dependency,
    faultType: fc.constantFrom('partition', 'latency', 'pod-kill'),
    allReplicas: fc.boolean(),
    hypothesisHeld: fc.boolean(),
    outdated: fc.boolean(),
    at: fc.integer({ min: -5, max: 120 }).map(daysAgo),
  });
  const finding = fc.record({
    dependency,
    kind: fc.constantFrom(
      'broken-hypothesis',
      'no-recovery',
      'missed-alert',
      'one-replica',
      'no-probes',
    ),
    status: fc.constantFrom('open', 'accepted', 'closed'),
  });
  const facts = fc.record({
    dependencies: fc.subarray(['b', 'c']),
    drills: fc.array(evidence, { maxLength: 20, size: 'max' }),
    findings: fc.array(finding, { maxLength: 3 }),
  });
  const score = given =>
    resilienceScore({ service: 'a', edges: [], ...given }, NOW).value;
  const holds = (...property) =>
    fc.assert(fc.property(...property), { seed: 7, numRuns: 300 });

  it('is from 0 to 100, and 0 without a pass', () =>
    holds(facts, given => {
      expect(score(given)).toBeGreaterThanOrEqual(0);
      expect(score(given)).toBeLessThanOrEqual(100);
      expect(
        score({
          ...given,
          drills: given.drills.filter(each => !each.hypothesisHeld),
        }),
      ).toBe(0);
    }));

  it('is never helped by a failure, by an untested edge or by accepting a finding', () =>
    holds(facts, evidence, finding, (given, failure, found) => {
      const drills = [...given.drills, { ...failure, hypothesisHeld: false }];
      const findings = given.findings.map(each =>
        each.status === 'open' ? { ...each, status: 'accepted' } : each,
      );
      expect(
        score({ ...given, drills, findings: [...given.findings, found] }),
      ).toBeLessThanOrEqual(score(given));
      expect(
        score({ ...given, dependencies: [...given.dependencies, 'new'] }),
      ).toBeLessThanOrEqual(score(given));
      expect(score({ ...given, findings })).toBe(score(given));
    }));

  it('is 100 once the service and every edge have held', () => {
    const given = { dependencies: ['b'], findings: [] };
    expect(
      score({ ...given, drills: [drill('a', true), drill('a > b', true)] }),
    ).toBe(100);
    expect(
      score({
        ...given,
        drills: [
          drill('a', true),
          drill('a > b', true, { faultType: 'latency' }),
        ],
      }),
    ).toBe(75);
  });

  it.each([
    ['a', 'soft', 100],
    ['a', 'untested', 75],
    ['a', 'hard', 50],
    ['other', 'hard', 75],
  ])(
    'takes an edge from %s as %s, whoever drilled it',
    (dependent, strength, value) => {
      expect(
        score({
          dependencies: ['b'],
          findings: [],
          drills: [
            drill('a', true),
            drill('a > b', true, { faultType: 'latency' }),
          ],
          edges: [{ dependent, dependency: 'b', strength }],
        }),
      ).toBe(value);
    },
  );
});

describe('the search for a breaking point', () => {
  const plan = planBreakingPoint(
    EXPERIMENT,
    constraintsSchema.parse({
      faults: { latency: { latencyMs: { min: 200, max: 1000 } } },
    }),
  );
  const move = (...verdicts) =>
    findBreakingPoint(
      plan,
      verdicts.map(verdict => ({
        verdict,
        hypothesisHeld: null,
        summary: 'No signals.',
      })),
    );

  it('doubles the strength within the constraints', () => {
    expect(plan.experiments.map(({ fault }) => fault.latencyMs)).toEqual([
      200, 400, 800, 1000,
    ]);
    expect(move('passed').next).toBe(plan.experiments[1]);
  });

  it('ends at a pass in which the dependent failed', () => {
    const steps = [true, false].map(held => ({
      verdict: 'passed',
      edges: [edgeTest('checkout > payment', held)],
    }));
    expect(findBreakingPoint(plan, steps)).toEqual({
      conclusion: expect.stringMatching(/survives 200 ms.*not 400 ms/),
    });
  });

  it.each([
    [
      ['passed', 'passed', 'failed'],
      'checkout survives 400 ms of latency on its calls to payment, not 800 ms of latency.',
    ],
    [['failed'], 'checkout does not survive 200 ms'],
    [['passed', 'inconclusive'], 'The breaking point is unknown'],
    [
      ['passed', 'passed', 'passed', 'passed'],
      'survives 1000 ms of latency on its calls to payment, the strongest',
    ],
  ])('ends after %j', (verdicts, conclusion) => {
    expect(move(...verdicts)).toEqual({
      conclusion: expect.stringContaining(conclusion),
    });
  });
});

it('compares a report with the previous run, and calls noise the same', () => {
  const run = (verdict, successRate, p95Ms) =>
    report(verdict, {
      underChaos: { users: { successRate, p95Ms, p99Ms: null } },
    });
  const { summary, changes } = compareDrills(
    run('failed', 0.5, 105),
    run('passed', 1, 100),
  );
  expect(summary).toMatch(/^Worse/);
  expect(changes.map(({ trend }) => trend)).toEqual(['worse', 'same']);
  expect(
    experimentIdentity({
      ...EXPERIMENT,
      target: { dependency: 'payment', service: 'checkout' },
    }),
  ).toBe(experimentIdentity(EXPERIMENT));
  expect(experimentIdentity(report('passed', latency(1)).experiment)).not.toBe(
    experimentIdentity(EXPERIMENT),
  );
});

describe('the link to an issue tracker', () => {
  const finding = {
    title: 'a & b #1 {body}',
    remedy: ['Fix it.'],
    evidence: Array(500).fill('It broke badly.'),
  };
  const link = annotations =>
    issueUrlOf(finding, annotations, 'http://localhost/chaos');

  it('keeps the text as text, within the length that trackers take', () => {
    const url = new URL(link({ 'github.com/project-slug': 'shop/cart' }));
    expect(url.origin + url.pathname).toBe(
      'https://github.com/shop/cart/issues/new',
    );
    expect(url.searchParams.get('title')).toBe(finding.title);
    expect(url.searchParams.get('body')).toContain('- Fix it.');
    expect(url.href.length).toBeLessThan(7000);
  });

  it('takes a title that is not well-formed Unicode', () => {
    const url = issueUrlOf(
      { ...finding, title: 'db\ud800', remedy: ['db\ud800'] },
      { 'github.com/project-slug': 'shop/cart' },
      'http://localhost/chaos',
    );
    expect(new URL(url).searchParams.get('title')).toBe('db\ufffd');
  });

  it('follows a self-hosted instance or a template, but only to the web', () => {
    expect(
      link({
        'gitlab.com/project-slug': 'shop/cart',
        'backstage.io/source-location':
          'url:https://git.example/shop/cart/-/tree/main/',
      }),
    ).toMatch('https://git.example/shop/cart/-/issues/new?');
    expect(
      link({
        'faultline/issue-url': 'https://jira.example/new?summary={title}',
      }),
    ).toMatch('summary=a%20%26%20b');
    expect(
      link({ 'faultline/issue-url': 'ftp://example/{title}' }),
    ).toBeUndefined();
    expect(link({})).toBeUndefined();
  });
});
