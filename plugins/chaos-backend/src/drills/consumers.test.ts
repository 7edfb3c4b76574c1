import { calleeOf, consumerOf, reachOf, withProducers } from '@faultline/core';
import { Topology } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';

const TOPOLOGY: Topology = {
  services: ['web', 'orders', 'mailer'].map(id => ({
    id,
    entityRef: `component:default/${id}`,
    owner: 'group:default/team-a',
    type: id === 'orders' ? 'queue' : 'service',
    annotations: {},
  })),
  edges: ['web', 'mailer'].map(from => ({
    from,
    to: 'orders',
    declared: true,
    traced: true,
    async: from === 'mailer',
    calls: 1,
    strength: 'untested',
  })),
  routes: [],
};

const USUAL = {
  /** Messages a second. */
  arriving: 20,
  capacity: 100,
  underFault: 0,
  afterwards: 100,
  standing: 0,
  /** Whose signals show the backlog. */
  gauge: 'orders' as string | undefined,
  /** A consumer's own gauge stands still while it takes nothing. */
  freezes: false,
  goesDark: false,
  crossingShare: 0,
  changes: {} as object,
  /** When the same fault comes a second time. */
  againAfter: 0,
};

/** A drill of mailer, which consumes what web puts in orders. */
function simulate(options: Partial<typeof USUAL> = {}) {
  const queue = { ...USUAL, ...options };
  const experiment = experimentWith({
    hypothesis: { maxDrainSeconds: 6 },
    blastRadius: { replicas: 'all' },
    ...queue.changes,
  });
  const isKill = experiment.fault.type === 'pod-kill';
  experiment.target = {
    service: 'mailer',
    ...(!isKill && { dependency: 'orders' }),
  };
  const { target, fault } = experiment;
  if (queue.againAfter) {
    experiment.steps = [0, queue.againAfter].map(startAfterSeconds => ({
      target,
      fault,
      startAfterSeconds,
    }));
    experiment.blastRadius.maxDurationSeconds += queue.againAfter;
  }
  const consumer = consumerOf(TOPOLOGY, target);
  const simulation = new Simulation({
    constraints: { blastRadius: { replicas: 'all' } },
    spec: {
      ...specOf(experiment, {
        crossingShare: queue.crossingShare,
        callee: calleeOf(TOPOLOGY, target),
        consumer,
      }),
      reach: withProducers(reachOf(TOPOLOGY, target), TOPOLOGY, consumer),
    },
  });
  const { world, clock } = simulation;
  world.affectedReplicas = ['mailer-0', 'mailer-1'];

  let [waiting, shown] = [0, 0];
  const isOver = () => world.effects.length > 0 && !world.hasEffect;
  const flow = () => {
    const healthy = isOver() ? queue.afterwards : queue.capacity;
    const taken = world.hasEffect ? queue.underFault : healthy;
    waiting = Math.max(0, waiting + (queue.arriving - taken) / 10);
    if (taken > 0 || !queue.freezes) shown = Math.round(waiting);
    clock.after(100, flow);
  };
  flow();
  const reading = world.reading.bind(world);
  world.reading = of => {
    if (of === 'path') return null;
    if (of !== queue.gauge) return reading(of);
    const isDark = queue.goesDark && isOver();
    return {
      ...reading(of)!,
      queueLag: isDark ? null : queue.standing + shown,
    };
  };
  return simulation;
}

describe("a consumer's drill", () => {
  it('passes when the backlog grows and drains, which shows that the broker can be lost', async () => {
    const report = await simulate().run();
    expect(report.summary).toMatch(
      /^Passed: the fault landed, about 1\d\d messages met it, the backlog was gone [23](\.\d)? s after it/,
    );
    expect(report.injection!.evidence[1].message).toMatch(
      /backlog at orders grew from 0 to 1\d\d/,
    );
    expect(report.edges).toMatchObject([
      { dependent: 'mailer', dependency: 'orders', held: true },
    ]);
    expect(report.reach.map(({ service, role }) => [service, role])).toEqual([
      ['mailer', 'target'],
      ['orders', 'dependency'],
      ['web', 'entry-point'],
    ]);
  });

  it.each([
    ['never consumes again', { afterwards: 0 }],
    ['catches up too slowly', { afterwards: 38 }],
    ['stalls behind a long standing queue', { afterwards: 0, standing: 1e6 }],
  ])('fails when it %s', async (_, options) => {
    const report = await simulate(options).run();
    expect(report.summary).toMatch(
      /^Failed: time to drain the backlog at mailer was over [\d.]+ s, and must be at most 6 s/,
    );
    expect(report.edges).toMatchObject([{ held: false }]);
    expect(report.recommendations.join()).toContain('subscribe again');
  });

  it('is inconclusive where new replicas may have drained the backlog', async () => {
    const simulation = simulate();
    const { world } = simulation;
    const deploymentOf = world.deploymentOf.bind(world);
    world.afterInjection(4, () => {
      world.deploymentOf = id => ({ ...deploymentOf(id), desiredReplicas: 3 });
    });
    const report = await simulation.run();
    expect(report.summary).toMatch(/^Inconclusive: mailer gained replicas/);
    expect(report.edges).toEqual([]);
  });

  it.each([8, 30])(
    'keeps the backlog of a step that starts after %d s from the first',
    async againAfter => {
      const report = await simulate({ againAfter }).run();
      expect(report.summary).toMatch(/^Passed/);
    },
  );

  it("does not prove a step by an earlier one's backlog", async () => {
    const simulation = simulate({ againAfter: 30 });
    const { world } = simulation;
    world.afterInjection(20, () => (world.injection = 'no-effect'));
    expect((await simulation.run()).summary).toMatch(/^Inconclusive: .*step 2/);
  });

  it('fails when more messages wait than the hypothesis allows', async () => {
    const report = await simulate({
      changes: { hypothesis: { maxQueueLag: 50 } },
    }).run();
    expect(report.summary).toMatch(/^Failed: largest backlog at orders was 1/);
  });

  it("is judged by the consumer's own gauge where the broker has none", async () => {
    const report = await simulate({
      gauge: 'mailer',
      freezes: true,
      afterwards: 60,
    }).run();
    expect(report.verdict).toBe('passed');
  });

  it.each([
    ['no message is sent', { arriving: 0, crossingShare: 1 }, 'did not grow'],
    [
      'its own gauge stands still for good',
      { gauge: 'mailer', freezes: true, afterwards: 0, crossingShare: 1 },
      'did not grow',
    ],
    ['the backlog cannot be read afterwards', { goesDark: true }, 'drained'],
  ])('proves nothing when %s', async (_, options, reason) => {
    const report = await simulate(options).run();
    expect(report.summary).toMatch(new RegExp(`^Inconclusive: .*${reason}`));
    expect(report.edges).toEqual([]);
  });

  it.each([
    [1, 'passed'],
    [0, 'inconclusive'],
  ])(
    'with a kill that leaves no backlog, and traces for a share of %d of the load, is %s',
    async (crossingShare, verdict) => {
      const report = await simulate({
        underFault: 100,
        crossingShare,
        changes: { fault: { type: 'pod-kill', times: 1, intervalSeconds: 10 } },
      }).run();
      expect(report.verdict).toBe(verdict);
    },
  );

  it.each([
    [{ gauge: undefined }, 'Neither orders nor mailer shows'],
    [{ capacity: 5 }, 'Without any fault, the backlog of mailer grew'],
  ])('is refused with %o', async (options, message) => {
    const simulation = simulate(options);
    const report = await simulation.run();
    expect(report.preflight.filter(check => !check.passed)).toMatchObject([
      { message: expect.stringContaining(message) },
    ]);
    expect(simulation.world.injections).toEqual([]);
  });

  it('never passes a consumer that cannot catch up', () =>
    fc.assert(
      fc.asyncProperty(
        fc.record({
          arriving: fc.integer({ min: 1, max: 90 }),
          standing: fc.nat(1e6),
          gauge: fc.constantFrom('orders', 'mailer'),
          freezes: fc.boolean(),
          goesDark: fc.boolean(),
          crossingShare: fc.constantFrom(0, 1),
        }),
        fc.double({ min: 0, max: 1, noNaN: true }),
        async (options, share) => {
          const afterwards = options.arriving * share;
          const report = await simulate({ ...options, afterwards }).run();
          expect(report.verdict).toMatch(/failed|inconclusive/);
        },
      ),
      { seed: 15, numRuns: 40 },
    ));
});
