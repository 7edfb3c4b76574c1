import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';

async function blockersOf({
  arrange = _ => {},
  changes = {},
  spec = specOf(experimentWith(changes)),
  ...options
}) {
  const simulation = new Simulation({ spec, ...options });
  arrange(simulation);
  const report = await simulation.run();
  expect(report).toMatchObject({
    verdict: 'refused',
    cleanup: 'not-needed',
    injection: null,
  });
  expect(report.summary).toMatch(/^Refused: .*nothing was injected\.$/);
  expect([...simulation.world.injections, ...simulation.world.loads]).toEqual(
    [],
  );
  const failed = report.preflight.filter(check => !check.passed);
  expect(failed.filter(check => !check.remedy)).toEqual([]);
  return failed.map(check => check.id);
}

const target = changes => ({
  arrange: ({ world }) => Object.assign(world.target, changes),
});
const world = changes => ({
  arrange: simulation => Object.assign(simulation.world, changes),
});

describe('pre-flight refuses', () => {
  it.each([
    [
      'a production environment',
      { changes: { blastRadius: { environment: 'eu-prod' } } },
      'outside-environment',
    ],
    [
      'a production namespace',
      {
        changes: { blastRadius: { namespace: 'prod' } },
        ...target({ namespace: 'prod' }),
      },
      'outside-environment',
    ],
    [
      'an environment outside the constraints',
      { constraints: { environments: ['other'] } },
      'outside-environment',
    ],
    [
      'a target in another namespace than declared',
      target({ namespace: 'elsewhere' }),
      'outside-environment',
    ],
    [
      'more replicas than the constraints allow',
      { changes: { blastRadius: { replicas: { count: 2 } } } },
      'too-many-replicas',
    ],
    [
      'a share that rounds down to no replica',
      {
        spec: specOf({
          ...experimentWith(),
          blastRadius: {
            ...experimentWith().blastRadius,
            replicas: { percent: 49 },
          },
        }),
      },
      'replicas-allowed',
    ],
    [
      'a fault that is too long',
      { changes: { fault: { durationSeconds: 21 } } },
      'too-long',
    ],
    [
      'a fault that the constraints leave out',
      { constraints: { faults: { latency: {} } } },
      'outside-constraints',
    ],
    ["another team's workload", target({ owner: 'team-b' }), 'owner-matches'],
    [
      'a workload that names no owner',
      target({ owner: undefined }),
      'owner-matches',
    ],
    [
      'a workload that the configuration gives to another team',
      {
        configured: {
          owners: [{ namespace: 'shop', owner: 'group:default/team-b' }],
        },
      },
      'owner-matches',
    ],
    ['a replica that is not ready', target({ ready: 1 }), 'replicas-ready'],
    [
      'a rollout in progress',
      target({ rolloutInProgress: true }),
      'no-rollout',
    ],
    ['a cluster that is down', world({ cluster: 'throws' }), 'target-found'],
    [
      'a cluster that never answers',
      world({ cluster: 'hangs' }),
      'target-found',
    ],
    [
      'a Prometheus that is down',
      world({ signals: 'throws' }),
      'signals-fresh',
    ],
    [
      'a Prometheus that never answers',
      world({ signals: 'hangs' }),
      'signals-fresh',
    ],
    [
      'an environment without signals',
      { configured: { signals: undefined } },
      'signals-fresh',
    ],
    [
      'an environment without a runner',
      { configured: { runners: [] } },
      'runner',
    ],
    [
      'a runner that does not exist',
      { changes: { runner: 'other' } },
      'runner',
    ],
    [
      'headers that are not configured',
      { changes: { workload: { requests: [{ headerSet: 'admin' }] } } },
      'load',
    ],
    ['a load that does not start', world({ load: 'throws' }), 'load-started'],
    [
      'a locked target',
      {
        arrange: simulation =>
          simulation.locks.push({
            service: 'checkout',
            environment: 'test',
            remedy: 'Delete it.',
          }),
      },
      'target-unlocked',
    ],
    [
      'Stop all',
      { arrange: simulation => (simulation.halt = { by: 'bob', at: 'noon' }) },
      'not-halted',
    ],
    [
      'a hypothesis that only the faulted pods could answer',
      {
        spec: specOf({
          ...experimentWith(),
          target: { service: 'web' },
          workload: { profile: 'existing', rps: 0, requests: [] },
        }),
      },
      'hypothesis-measurable',
    ],
  ])('%s', async (_, options, check) => {
    expect(await blockersOf(options)).toEqual([check]);
  });

  it('with every blocker at once', async () => {
    const arrange = simulation => {
      Object.assign(simulation.world.target, {
        ready: 1,
        owner: 'team-b',
        rolloutInProgress: true,
      });
      simulation.world.signals = 'throws';
    };
    expect(
      await blockersOf({
        arrange,
        changes: { fault: { durationSeconds: 30 } },
      }),
    ).toEqual([
      'too-long',
      'owner-matches',
      'replicas-ready',
      'no-rollout',
      'signals-fresh',
    ]);
  });

  it('a rollout that begins during the baseline', async () => {
    const arrange = simulation =>
      simulation.inStage(
        'baseline',
        () => (simulation.world.target.rolloutInProgress = true),
      );
    expect(await blockersOf({ arrange })).toEqual(['no-rollout']);
  });
});

describe('the baseline refuses', () => {
  it.each([
    [
      'a system that is under 99% healthy',
      world({ errorRates: { checkout: 0.04 } }),
      'baseline-healthy',
    ],
    [
      'a hypothesis that is broken already',
      { changes: { hypothesis: { maxP99Ms: 10 } } },
      'baseline-healthy',
    ],
    ['too little traffic', world({ usersRate: 2 }), 'baseline-traffic'],
    [
      'load that misses the faulted path',
      world({ pathRate: 0 }),
      'baseline-traffic',
    ],
    [
      'a bound that nothing measures',
      { changes: { hypothesis: { maxQueueLag: 5 } } },
      'baseline-signals',
    ],
    ...['empty', 'nan', 'infinite', 'stale'].map(signals => [
      `${signals} signals`,
      world({ signals }),
      'baseline-signals',
    ]),
  ])('%s', async (_, options, check) => {
    expect(await blockersOf(options)).toEqual([check]);
  });
});
