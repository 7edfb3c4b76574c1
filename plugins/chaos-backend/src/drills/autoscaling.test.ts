import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';

const replicas = (ready: number, total = ready) =>
  Array.from({ length: total }, (_, index) => ({
    name: `checkout-${index}`,
    ready: index < ready,
    restarts: 0,
  }));

function simulate(changes = {}, autoscaler = { wakesFromZero: false }) {
  const simulation = new Simulation({ spec: specOf(experimentWith(changes)) });
  const { world, clock } = simulation;
  world.target.autoscaler = autoscaler;
  const scale = (ready: number, desiredReplicas: number) =>
    Object.assign(world.target, {
      desiredReplicas,
      replicas: replicas(ready, desiredReplicas),
    });
  return { simulation, world, clock, scale };
}

const blockers = ({ preflight }) =>
  preflight.filter(check => !check.passed).map(check => check.message);

it('passes a service that scales up under the fault, however long the new replicas take', async () => {
  const { simulation, world, scale } = simulate();
  world.afterInjection(2, () => scale(2, 6));
  const report = await simulation.run();
  expect(report).toMatchObject({
    verdict: 'passed',
    recovery: { recovered: true },
  });
  expect(report.bounds).toContainEqual(
    expect.objectContaining({ label: 'Replicas affected', observed: 1 }),
  );
});

it('still stops when the replicas that it had go down meanwhile', async () => {
  const { simulation, world, scale } = simulate();
  world.afterInjection(2, () => scale(0, 4));
  expect((await simulation.run()).stopReason).toMatchObject({
    rule: 'replicas',
    message: expect.stringMatching(/^2 replicas/),
  });
});

it.each([
  [
    ['checkout-0'],
    {
      verdict: 'failed',
      recovery: {
        outstanding: [expect.stringContaining('not ready: checkout-0')],
      },
    },
  ],
  [['checkout-0', 'checkout-1'], { stopReason: { rule: 'replicas' } }],
])(
  'does not let new replicas hide that %j stay down',
  async (down, expected) => {
    const { simulation, world, scale } = simulate();
    world.afterInjection(2, () => {
      scale(4, 4);
      for (const replica of world.target.replicas)
        replica.ready = !down.includes(replica.name);
    });
    expect(await simulation.run()).toMatchObject(expected);
  },
);

it('stops when scaling in takes the fault past its percentage', async () => {
  const experiment = experimentWith();
  experiment.blastRadius.replicas = { percent: 50 };
  const simulation = new Simulation({ spec: specOf(experiment) });
  const { world } = simulation;
  world.afterInjection(2, () =>
    Object.assign(world.target, { desiredReplicas: 1, replicas: replicas(1) }),
  );
  expect((await simulation.run()).stopReason).toMatchObject({
    rule: 'replicas',
  });
});

it('takes the replacements of a repeated kill for planned', async () => {
  const { simulation, world } = simulate({
    fault: { type: 'pod-kill', times: 2 },
  });
  world.afterInjection(3, () => (world.affectedReplicas = ['checkout-2']));
  expect((await simulation.run()).stopReason).toBeNull();
});

it.each(['queued', 'baseline'] as const)(
  'waits for replicas that were asked for while it was in the stage %s',
  async stage => {
    const { simulation, world, clock, scale } = simulate();
    const grow = () => {
      scale(2, 3);
      clock.after(70_000, () => scale(3, 3));
    };
    if (stage === 'queued') grow();
    else clock.after(1000, () => simulation.inStage(stage, grow));
    const start = clock.now();
    expect(blockers(await simulation.run())).toEqual([]);
    expect(world.injections[0].at - start).toBeGreaterThan(70_000);
  },
);

it('refuses in the end where they never get ready', async () => {
  const { simulation, scale } = simulate();
  scale(2, 4);
  expect(blockers(await simulation.run())).toEqual([
    'Only 2 of 4 replicas of checkout are ready.',
  ]);
});

describe('a service at zero replicas', () => {
  function asleep(changes = {}, wakesFromZero = true) {
    const parts = simulate(changes, { wakesFromZero });
    parts.scale(0, 0);
    return parts;
  }

  it("is woken by the drill's load, and then drilled", async () => {
    const { simulation, world, clock, scale } = asleep();
    clock.after(20_000, () => world.loads.size > 0 && scale(2, 2));
    const report = await simulation.run();
    expect(report.verdict).toBe('passed');
    expect(report.notes.join()).toContain('to wake it');
    expect(world.loads.size).toBe(0);
  });

  it.each([
    [
      'the load does not wake it',
      {},
      true,
      'no load of the drill has woken it',
    ],
    ['nothing would wake it', {}, false, 'no autoscaler is known'],
    [
      'the drill sends no load',
      { workload: { profile: 'existing' } },
      true,
      'no load of the drill',
    ],
  ])('is refused where %s', async (_, changes, wakes, cause) => {
    const { simulation, world } = asleep(changes, wakes);
    expect(blockers(await simulation.run())).toEqual([
      expect.stringContaining(cause),
    ]);
    expect([...world.injections, ...world.loads]).toEqual([]);
  });

  it("gets no load where it is another team's", async () => {
    const { simulation, world, clock } = asleep();
    world.target.owner = 'team-b';
    const start = clock.now();
    expect(blockers(await simulation.run())).toEqual([
      expect.stringContaining('belongs to team-b'),
    ]);
    expect(clock.now() - start).toBeLessThan(5000);
  });

  it('is left without load by a stop', async () => {
    const { simulation, world, clock } = asleep();
    clock.after(10_000, () => simulation.requestStop());
    expect((await simulation.run()).verdict).toBe('aborted');
    expect(world.loads.size).toBe(0);
  });
});
