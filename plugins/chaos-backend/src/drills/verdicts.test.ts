import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';

const simulate = (changes?: object, options = {}) =>
  new Simulation({ spec: specOf(experimentWith(changes)), ...options });

describe('a drill passes', () => {
  it('when the path fails, its caller holds, and everything comes back', async () => {
    const simulation = simulate();
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'passed',
      hypothesisHeld: true,
      cleanup: 'confirmed',
      stopReason: null,
      injection: {
        proven: true,
        replicas: ['checkout-0'],
        evidence: [{ source: 'runner' }, { source: 'path', landed: true }],
      },
      traffic: { enough: true, required: 59 },
      recovery: { recovered: true },
    });
    expect(report.summary).toMatch(/^Passed: .*confirmed gone\.$/);
    expect(simulation.evidence).toMatchObject({
      dependency: 'payment',
      hypothesisHeld: true,
      allReplicas: false,
    });
    expect([...simulation.world.faults, ...simulation.world.loads]).toEqual([]);
    expect([
      ...new Set(simulation.samples.map(sample => sample.stage)),
    ]).toEqual(['baseline', 'inject', 'recovery']);
  });

  it('and does not call a target healthy whose callers could not reach it', async () => {
    const report = await simulate({ fault: { type: 'pod-failure' } }).run();
    expect(report.underChaos!.services.checkout!.successRate).toBe(1);
    expect(report.reach[0]).toMatchObject({
      role: 'target',
      state: 'degraded',
    });
  });

  it.each([[{ maxP99Ms: 500 }], [{ maxP99Ms: undefined }]])(
    'on a fallback that takes twenty times the baseline, within the bound %j',
    async hypothesis => {
      const experiment = {
        ...experimentWith(),
        hypothesis: { minSuccessRate: 0.95, ...hypothesis },
      };
      const simulation = new Simulation({
        spec: specOf(experiment),
        drills: { guards: { latencySeconds: 4 } },
      });
      simulation.world.harm.latencyMs = 400;
      expect((await simulation.run()).verdict).toBe('passed');
    },
  );

  it('although the backend stood still for most of the baseline', async () => {
    const simulation = simulate();
    simulation.inStage('baseline', () =>
      simulation.clock.after(500, () => simulation.clock.stall(4500)),
    );
    expect((await simulation.run()).verdict).toBe('passed');
  });

  it('when its planned duration is also its maximum', async () => {
    expect(
      (await simulate({ blastRadius: { maxDurationSeconds: 8 } }).run())
        .verdict,
    ).toBe('passed');
  });

  it('on existing traffic, measured at the entry point', async () => {
    const experiment = {
      ...experimentWith(),
      workload: { profile: 'existing', rps: 0, requests: [] },
    };
    const report = await new Simulation({
      spec: specOf(experiment),
    }).run();
    expect(report).toMatchObject({
      verdict: 'passed',
      underChaos: { users: { successRate: 1 } },
    });
  });
});

describe('a drill fails', () => {
  it.each([
    [
      'errors',
      { errorRate: 0.2, latencyMs: 0 },
      /success rate for users was 8\d/,
    ],
    [
      'latency',
      { errorRate: 0, latencyMs: 900 },
      /p99 latency for users was 920 ms/,
    ],
  ])('on %s that reach users', async (_, harm, summary) => {
    const simulation = simulate();
    simulation.world.harm = harm;
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'failed',
      hypothesisHeld: false,
      cleanup: 'confirmed',
    });
    expect(report.summary).toMatch(summary);
    expect(report.recommendations[0]).toMatch(/fallback for when payment/);
    expect(
      report.reach.map(({ service, state }) => `${service} ${state}`),
    ).toEqual([
      'checkout degraded',
      'web degraded',
      'payment healthy',
      'stock healthy',
    ]);
  });

  it('on a short burst of errors that a moving average would thin out', async () => {
    const experiment = {
      ...experimentWith(),
      workload: { profile: 'existing', rps: 0, requests: [] },
    };
    const simulation = new Simulation({ spec: specOf(experiment) });
    simulation.world.afterInjection(
      7.5,
      () => (simulation.world.errorRates.web = 0.45),
    );
    simulation.world.afterInjection(
      9.5,
      () => delete simulation.world.errorRates.web,
    );
    expect((await simulation.run()).verdict).toBe('failed');
  });

  it.each([
    ['are answered', false, /p99 latency for users/],
    ['time out', true, /success rate for users/],
  ])(
    'on requests that hang, and %s only after the fault',
    async (_, timeOut, summary) => {
      const simulation = simulate({ hypothesis: { minSuccessRate: 0.9 } });
      const { world } = simulation;
      const tick = world.tick.bind(world);
      const hanging = [];
      world.tick = (end, durationMs) => {
        const usual = tick(end, durationMs);
        const { start = Infinity, end: removedAt } = world.effects[0] ?? {};
        if (end > start && end <= removedAt) {
          hanging.push(end, end, end);
          return { ...usual, succeeded: 7, latenciesMs: Array(7).fill(20) };
        }
        const late = hanging.splice(0).map(sentAt => end - sentAt + 100);
        const failed = timeOut ? late.length : 0;
        return {
          ...usual,
          succeeded: usual.succeeded + late.length - failed,
          failed,
          failures: { timeout: failed },
          latenciesMs: [...usual.latenciesMs, ...late],
        };
      };
      const report = await simulation.run();
      expect(report.verdict).toBe('failed');
      expect(report.summary).toMatch(summary);
    },
  );

  it('when the replacement pod stays pending', async () => {
    const simulation = simulate();
    simulation.world.afterInjection(
      1,
      () => (simulation.world.target.ready = 1),
    );
    expect(await simulation.run()).toMatchObject({
      verdict: 'failed',
      hypothesisHeld: true,
      recovery: {
        recovered: false,
        outstanding: ['1 of 2 replicas of checkout are ready.'],
      },
    });
  });

  it('when the replacement is ready briefly, and then crashes', async () => {
    const simulation = simulate();
    for (let second = 9; second < 30; second += 2)
      simulation.world.afterInjection(
        second,
        () => simulation.world.target.restarts++,
      );
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'failed',
      recovery: { recovered: false },
    });
    expect(report.recovery.outstanding).toContain(
      'A replica of checkout restarted again.',
    );
  });
});

describe('a drill is inconclusive, and earns no evidence,', () => {
  it.each([
    [
      'the runner says injected but the path does not move',
      world => (world.injection = 'no-effect'),
      /nothing proves/,
    ],
    [
      'the engine never picks the fault up',
      world => (world.injection = 'never-active'),
      /nothing proves/,
    ],
    [
      'the injection is refused',
      world => (world.injection = 'throws'),
      /nothing proves/,
    ],
    [
      'too few requests cross the path',
      world => (world.pathRate = 2),
      /only about \d+ requests/,
    ],
    [
      'someone else deletes the fault',
      world =>
        world.afterInjection(4, () => world.deleteFault([...world.faults][0])),
      /something else ended the fault/,
    ],
    [
      'signals keep dropping out',
      world =>
        [1, 3, 5].forEach(second => {
          world.afterInjection(second - 0.1, () => (world.signals = 'empty'));
          world.afterInjection(second + 0.5, () => (world.signals = 'ok'));
        }),
      /signals were missing/,
    ],
    [
      'signals go dark during recovery',
      world => world.afterInjection(9.5, () => (world.signals = 'stale')),
      /no signals to show a recovery/,
    ],
  ])('when %s', async (_, arrange, summary) => {
    const simulation = simulate();
    arrange(simulation.world);
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'inconclusive',
      cleanup: 'confirmed',
    });
    expect(report.summary).toMatch(summary);
    expect(simulation.evidence).toBeUndefined();
  });
});

describe('a drill is inconclusive', () => {
  it('when existing traffic thins out, as it does while requests hang', async () => {
    const simulation = new Simulation({
      spec: specOf({
        ...experimentWith(),
        workload: { profile: 'existing', rps: 0, requests: [] },
      }),
    });
    const { world } = simulation;
    world.usersRate = 100;
    world.afterInjection(0, () => (world.usersRate = 50));
    world.afterInjection(9, () => (world.usersRate = 100));
    expect((await simulation.run()).summary).toMatch(
      /^Inconclusive: users completed 5\d.\d requests a second, against 100.0 before/,
    );
  });

  it.each([
    [3, /^Passed/],
    [5, /^Inconclusive: 5 kills, 3 s apart, did not fit/],
  ])(
    'only if its %i kills cannot all have happened',
    async (times, summary) => {
      const simulation = new Simulation({
        spec: specOf({
          ...experimentWith({
            fault: { type: 'pod-kill', times, intervalSeconds: 3 },
          }),
          target: { service: 'checkout' },
        }),
      });
      expect((await simulation.run()).summary).toMatch(summary);
    },
  );
});

describe('a guard stops the fault', () => {
  async function expectAbort(simulation, rule) {
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'aborted',
      cleanup: 'confirmed',
      stopReason: { kind: 'guard', rule, sample: { stage: 'inject' } },
    });
    expect(
      simulation.logs.find(line => line.includes('A guard stops')),
    ).toContain(`\\"sequence\\":${report.stopReason.sample.sequence},`);
    expect(simulation.world.effects[0].end).toBe(
      Date.parse(report.stopReason.sample.at),
    );
    return report;
  }

  it('when the error budget is passed, and that breaks the hypothesis', async () => {
    const simulation = simulate();
    simulation.world.harm.errorRate = 1;
    expect(await expectAbort(simulation, 'error-budget')).toMatchObject({
      hypothesisHeld: false,
      recovery: { recovered: true },
    });
    expect(simulation.evidence.hypothesisHeld).toBe(false);
  });

  it('on the load alone, while Prometheus hangs', async () => {
    const simulation = simulate();
    simulation.world.harm.errorRate = 1;
    simulation.world.afterInjection(
      0,
      () => (simulation.world.signals = 'hangs'),
    );
    expect((await expectAbort(simulation, 'error-budget')).hypothesisHeld).toBe(
      false,
    );
  });

  it('when more replicas go down than allowed', async () => {
    const simulation = simulate();
    const { world } = simulation;
    world.afterInjection(2, () => (world.target.ready = 0));
    expect(
      (await expectAbort(simulation, 'replicas')).stopReason.message,
    ).toMatch(/^2 replicas .* allows 1/);
  });

  it.each([
    ['one more', ['checkout-0', 'checkout-1'], {}],
    ['another one', ['checkout-1'], {}],
    ["another namespace's", ['billing/checkout-0'], {}],
    [
      'a bystander, in a repeated kill',
      ['checkout-1'],
      { type: 'pod-kill', times: 2 },
    ],
  ])('when the runner hits %s', async (_, hit, fault) => {
    const simulation = simulate({ fault });
    simulation.world.affectedReplicas = hit;
    expect((await expectAbort(simulation, 'replicas')).stopReason.message).toBe(
      `The fault reached ${hit.at(-1)}, outside the plan for checkout.`,
    );
  });

  it('when p99 stays above its bound and ten times the baseline', async () => {
    const simulation = simulate(
      {},
      { drills: { guards: { latencySeconds: 4 } } },
    );
    simulation.world.harm.latencyMs = 600;
    expect((await expectAbort(simulation, 'latency')).hypothesisHeld).toBe(
      false,
    );
  });

  it('when a bystander falls below its baseline', async () => {
    const simulation = simulate();
    simulation.world.afterInjection(
      1,
      () => (simulation.world.errorRates.stock = 0.2),
    );
    expect(
      (await expectAbort(simulation, 'objective')).stopReason.message,
    ).toMatch(/^stock broke/);
  });

  it('when a caller breaks the objective that it declares', async () => {
    const simulation = simulate(
      {},
      { constraints: { objectives: { web: { maxP99Ms: 100 } } } },
    );
    simulation.world.harm.latencyMs = 150;
    expect(
      (await expectAbort(simulation, 'objective')).stopReason.message,
    ).toMatch(/^web broke .* 170 ms/);
  });

  it.each([
    ...['throws', 'hangs', 'empty', 'nan', 'infinite', 'stale'].map(mode => [
      'signals',
      mode,
    ]),
    ['load', 'dead'],
    ['cluster', 'throws'],
  ])('when %s %s, and claims nothing', async (part, mode) => {
    const simulation = simulate({ fault: { durationSeconds: 15 } });
    simulation.world.afterInjection(1, () => (simulation.world[part] = mode));
    expect(
      (await expectAbort(simulation, 'signals-dark')).hypothesisHeld,
    ).toBeNull();
  });

  it('when the backend itself stood still for longer than signals may be dark', async () => {
    const simulation = simulate({ fault: { durationSeconds: 15 } });
    simulation.world.afterInjection(2.5, () => simulation.clock.stall(6000));
    const { stopReason, hypothesisHeld } = await expectAbort(
      simulation,
      'signals-dark',
    );
    expect(stopReason.message).toMatch(/^The backend stood still for \d s/);
    expect(hypothesisHeld).toBeNull();
  });

  it('when it would outlive its maximum duration', async () => {
    const simulation = simulate({ blastRadius: { maxDurationSeconds: 10 } });
    simulation.world.injection = 'slow';
    expect(
      (await expectAbort(simulation, 'max-duration')).hypothesisHeld,
    ).toBeNull();
  });
});
