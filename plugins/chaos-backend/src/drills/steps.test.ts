import { updatesFromDrill } from '@faultline/core';
import { Simulation } from '../__testUtils__/simulation/Simulation';
import { cutsOf, specOf } from '../__testUtils__/simulation/specOf';

const IN_TURN = { payment: [0, 8], stock: [8, 8] };
const OVERLAPPING = { payment: [0, 16], stock: [8, 16] };

function simulate(cuts, world = {}, { changes = {}, ...options } = {}) {
  const simulation = new Simulation({
    spec: specOf(cutsOf(cuts, changes)),
    ...options,
  });
  Object.assign(simulation.world, { harmNeeds: ['stock'] }, world);
  return simulation;
}

const statuses = report => report.steps.map(step => step.status);

describe('a drill of several steps', () => {
  it.each([undefined, 'opentelemetry'])(
    'proves and removes each fault on its own, in their order (%s)',
    async dialect => {
      const simulation = simulate(IN_TURN, { dialect });
      const report = await simulation.run();
      expect(report.title).toBe(
        'Cut checkout off from payment, then cut checkout off from stock',
      );
      expect(report.summary).toMatch(
        /^Passed: each fault landed.*every fault is confirmed gone\.$/,
      );
      expect(report.steps).toMatchObject(
        Array(2).fill({
          status: 'removed',
          hypothesisHeld: true,
          injection: { proven: true },
          traffic: { enough: true },
        }),
      );
      const { effects, injections, mostFaultsAtOnce } = simulation.world;
      expect(mostFaultsAtOnce).toBe(1);
      expect(effects[1].start - effects[0].end).toBeLessThanOrEqual(1000);
      expect(injections[0].drillId).toBe(report.id);
      // Its own duration, and the 15 s that the drill has to spare.
      expect(Date.parse(injections[0].deadline) - injections[0].at).toBe(
        23_000,
      );
    },
  );

  it('fails for harm that only the overlap does, though each step as a whole is within the bound', async () => {
    const report = await simulate(
      { payment: [0, 60], stock: [52, 60] },
      {
        harmNeeds: ['payment', 'stock'],
        harm: { errorRate: 0.2, latencyMs: 0 },
      },
    ).run();
    expect(report.steps.map(step => step.hypothesisHeld)).toEqual([true, true]);
    expect(report.summary).toMatch(
      /^Failed: success rate for users during steps 1 and 2 was 8\d/,
    );
    expect(report.edges).toEqual([]);
    expect(updatesFromDrill(report, { allReplicas: false })[0]).toMatchObject({
      key: { faultType: 'partition, partition checkout stock' },
      observed: { drill: { experiment: { steps: [{}, {}] } } },
    });
  });

  it.each([undefined, 'opentelemetry'])(
    "does not blame a step for the next one's harm, which the source counts in both (%s)",
    async dialect => {
      const report = await simulate(
        IN_TURN,
        { dialect, harm: { errorRate: 0.4, latencyMs: 0 } },
        { changes: { hypothesis: { minSuccessRate: 0.96 } } },
      ).run();
      expect(report.summary).toMatch(
        /^Failed: success rate for users during step 2 was/,
      );
      expect(report.steps[0].hypothesisHeld).not.toBe(false);
      expect(report.steps[1].hypothesisHeld).toBe(false);
    },
  );

  it('removes every fault at one breach, and starts no further one', async () => {
    const simulation = simulate(
      { ...OVERLAPPING, checkout: [14, 8] },
      { harm: { errorRate: 1, latencyMs: 0 } },
      { changes: { steps: [{}, {}, { target: { service: 'web' } }] } },
    );
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'aborted',
      hypothesisHeld: false,
      cleanup: 'confirmed',
      stopReason: { rule: 'error-budget' },
    });
    expect(statuses(report)).toEqual(['removed', 'removed', 'not-started']);
    expect(simulation.world.effects.map(({ end }) => end)).toEqual(
      Array(2).fill(Date.parse(report.stopReason.at)),
    );
  });

  it("does not take one step's effect for the proof of another", async () => {
    const simulation = simulate(OVERLAPPING);
    simulation.world.injectionOn.stock = 'no-effect';
    expect((await simulation.run()).summary).toMatch(
      /^Inconclusive: nothing proves that the fault of step 2 landed/,
    );
  });

  it('takes no movement for the proof of a fault that the runner saw meet nothing', async () => {
    const simulation = simulate(OVERLAPPING);
    simulation.world.hitsOn.stock = 0;
    expect((await simulation.run()).summary).toMatch(
      /^Inconclusive: nothing proves that the fault of step 2 landed/,
    );
  });

  it.each([
    [{}, /^Failed: success rate at checkout during step 1/],
    [
      { checkout: { minSuccessRate: 0.99 } },
      /checkout broke its own objective/,
    ],
  ])(
    "judges and guards a later step's target while it is only a caller (%o)",
    async (objectives, summary) => {
      const steps = [
        ['payment', 0],
        ['checkout', 40],
      ].map(([service, startAfterSeconds]) => ({
        target: { service },
        fault: { type: 'connection-timeout', durationSeconds: 15 },
        startAfterSeconds,
      }));
      const experiment = cutsOf({ payment: [0, 15], stock: [40, 15] });
      const simulation = new Simulation({
        spec: specOf({ ...experiment, ...steps[0], steps }),
        constraints: { objectives },
      });
      const { world } = simulation;
      world.harmNeeds = ['stock'];
      world.afterInjection(1, () => (world.errorRates.checkout = 0.3));
      world.afterInjection(14, () => delete world.errorRates.checkout);
      expect((await simulation.run()).summary).toMatch(summary);
    },
  );

  it('refuses overlapping steps on two entities of one workload', async () => {
    const simulation = simulate(
      OVERLAPPING,
      {},
      {
        changes: {
          steps: [{}, { target: { service: 'web', dependency: 'payment' } }],
        },
      },
    );
    simulation.world.target.name = 'web';
    const { preflight } = await simulation.run();
    expect(preflight.find(({ id }) => id === 'steps-apart')).toMatchObject({
      passed: false,
      message: expect.stringMatching(/^Steps 1 and 2 overlap/),
    });
  });

  it('tests a fallback, whose path has no traffic until the first fault is live', async () => {
    const report = await simulate(
      { payment: [0, 24], stock: [8, 16] },
      { fallback: 'stock' },
    ).run();
    expect(report.verdict).toBe('passed');
    expect(report.steps[1].traffic.message).toMatch(/by the callers' counts/);
  });

  it('is inconclusive where too few requests met the steps together', async () => {
    const report = await simulate({ payment: [0, 8], stock: [6, 8] }).run();
    expect(report.summary).toMatch(
      /^Inconclusive: only about \d+ requests met steps 1 and 2 together/,
    );
  });

  it('adds no fault to one that was not seen to end', async () => {
    const simulation = simulate(IN_TURN, { removal: 'held' });
    const report = await simulation.run();
    expect(statuses(report)).toEqual(['unconfirmed', 'not-started']);
    expect(simulation.world.injections).toHaveLength(1);
  });

  it('waits for the replicas of a step to be ready again', async () => {
    const simulation = simulate(IN_TURN);
    const { world } = simulation;
    world.afterInjection(6, () => (world.target.ready = 1));
    world.afterInjection(14, () => (world.target.ready = 2));
    expect((await simulation.run()).verdict).toBe('passed');
    const [first, second] = world.injections;
    expect(second.at - first.at).toBeGreaterThanOrEqual(14_000);
  });

  it('ends where a step no longer passes its checks', async () => {
    const simulation = simulate(OVERLAPPING);
    simulation.world.afterInjection(2, () => {
      simulation.world.target.owner = 'team-b';
    });
    const report = await simulation.run();
    expect(report.summary).toMatch(
      /^Aborted: Step 2 could not start. shop\/checkout belongs to team-b/,
    );
    expect(statuses(report)).toEqual(['removed', 'not-started']);
  });

  it('injects no step whose intent could not be stored', async () => {
    const simulation = simulate(OVERLAPPING);
    simulation.world.afterInjection(
      7.5,
      () => (simulation.database = 'read-only'),
    );
    simulation.world.afterInjection(10, () => (simulation.database = 'ok'));
    const report = await simulation.run();
    expect(statuses(report)).toEqual(['removed', 'not-started']);
    expect(simulation.world.injections).toHaveLength(1);
  });

  it('is only cleaned up by the backend that takes it over', async () => {
    const simulation = simulate(
      { payment: [0, 30], stock: [2, 30], checkout: [8, 8] },
      {},
      { changes: { steps: [{}, {}, { target: { service: 'web' } }] } },
    );
    const { world } = simulation;
    world.afterInjection(5, () => simulation.crash());
    const report = await simulation.run();
    expect(report).toMatchObject({ verdict: 'aborted', cleanup: 'confirmed' });
    expect([world.injections.length, world.faults.size]).toEqual([2, 0]);
  });

  it("keeps a running drill's further faults from the sweeper", async () => {
    const simulation = simulate(OVERLAPPING);
    const { world } = simulation;
    let live;
    world.afterInjection(10, () =>
      simulation.startSweep().then(() => (live = world.faults.size)),
    );
    expect((await simulation.run()).verdict).toBe('passed');
    expect(live).toBe(2);
  });

  it('reports the blockers of all steps at once, each with its step', async () => {
    const simulation = simulate(
      IN_TURN,
      {},
      {
        changes: {
          steps: [
            { replicas: 'all' },
            { target: { service: 'web', dependency: 'checkout' } },
          ],
        },
      },
    );
    simulation.locks = [{ service: 'web', environment: 'test', drillId: 'x' }];
    const report = await simulation.run();
    const blockers = report.preflight.filter(check => !check.passed);
    expect(blockers.map(check => check.message)).toEqual(
      expect.arrayContaining([
        'Step 1: replicas: it would hit 2 of 2, and blastRadius.replicas allows 1 replica.',
        expect.stringMatching(/^Step 2: web is locked/),
      ]),
    );
    expect(simulation.world.injections).toEqual([]);
  });
});

it('names the person who stops a drill after a guard has', async () => {
  const simulation = new Simulation();
  simulation.world.harm.errorRate = 1;
  simulation.inStage('recovery', () =>
    simulation.clock.after(500, () => simulation.requestStop()),
  );
  expect(await simulation.run()).toMatchObject({
    stopReason: { kind: 'guard' },
    stoppedBy: 'user:default/bob',
    notes: ['Then user:default/bob stopped it.'],
  });
});
