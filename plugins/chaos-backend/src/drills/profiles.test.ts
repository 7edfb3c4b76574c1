import { simulatedEnvironment } from '../__testUtils__/simulation/simulatedEnvironment';
import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';
import { ratesOf } from '@faultline/workload';

const SAWTOOTH = { workload: { profile: 'sawtooth', seed: 3 } };

/** A simulation whose load follows its profile, at a share of the planned rate. */
function simulate(changes, { share = 1, steerable = true } = {}) {
  const configured = {};
  const simulation = new Simulation({
    spec: specOf(experimentWith(changes)),
    configured,
    constraints: { workloads: { maxRps: 60 } },
  });
  const { world, clock } = simulation;
  const { environment } = simulatedEnvironment(world, clock);
  const orders = [];
  const start = async (plan, signal) => {
    const run = await environment.load.start(plan, signal);
    let playing = false;
    const steering = {
      async playProfile() {
        playing = true;
        orders.push({
          order: 'play',
          faulted: world.hasEffect,
          profile: plan.profile,
        });
        plan.profile.forEach((rate, second) =>
          clock.after(
            second * 1000,
            () => playing && (world.usersRate = rate * share),
          ),
        );
      },
      async endProfile() {
        playing = false;
        world.usersRate = plan.rps;
        orders.push({ order: 'end' });
      },
    };
    return { ...run, ...(steerable && steering) };
  };
  Object.assign(configured, {
    environment: { ...environment, load: { ...environment.load, start } },
  });
  return { simulation, orders };
}

// Simulated time does not wait for the model to load.
beforeAll(() => ratesOf(experimentWith(SAWTOOTH), 60));

it('plays the profile against the fault, between a flat baseline and a flat recovery', async () => {
  const { simulation, orders } = simulate(SAWTOOTH);
  const report = await simulation.run();
  const { rps } = await ratesOf(report.experiment, 60);
  expect(orders).toEqual([
    { order: 'play', faulted: true, profile: rps },
    { order: 'end' },
  ]);
  expect(report).toMatchObject({ verdict: 'passed', notes: [] });
  expect(report.baseline.users.requestRate).toBe(20);
  expect(report.underChaos.users.requestRate).toBeGreaterThan(30);
  expect(Math.abs(report.degradation.throughput)).toBeLessThan(15);
});

it('ends the profile with a drill that is stopped', async () => {
  const { simulation, orders } = simulate(SAWTOOTH);
  simulation.world.afterInjection(3, () => simulation.requestStop());
  expect(await simulation.run()).toMatchObject({
    verdict: 'aborted',
    notes: [],
  });
  expect(orders.map(({ order }) => order)).toEqual(['play', 'end']);
});

it('never steers steady load that has no seed', async () => {
  const { simulation, orders } = simulate({});
  expect(await simulation.run()).toMatchObject({
    verdict: 'passed',
    notes: [],
  });
  expect(orders).toEqual([]);
});

it('says when the load fell short', async () => {
  const { notes } = await simulate(SAWTOOTH, { share: 0.5 }).simulation.run();
  expect(notes).toEqual([
    expect.stringMatching(/^The load fell short: \d+ of about \d+/),
  ]);
});

it('says when the environment cannot play a profile', async () => {
  const { notes } = await simulate(SAWTOOTH, {
    steerable: false,
  }).simulation.run();
  expect(notes).toEqual([
    expect.stringContaining('only flat load'),
    expect.stringContaining('fell short'),
  ]);
});

it.each([
  [{ peakRps: 101 }, {}, 'workload.peakRps: 101 is more than the allowed 100.'],
  [
    { peakRps: 5 },
    {},
    'workload.peakRps: 5 is less than workload.rps, which is 20.',
  ],
  [
    { profile: 'spike' },
    { profiles: ['steady'] },
    'workload.profile: "spike" is not one of: steady.',
  ],
])('refuses the workload %j', async (workload, workloads, message) => {
  const report = await new Simulation({
    spec: specOf(experimentWith({ workload })),
    constraints: { workloads },
  }).run();
  expect(report.verdict).toBe('refused');
  expect(report.preflight).toContainEqual(
    expect.objectContaining({ passed: false, message }),
  );
});
