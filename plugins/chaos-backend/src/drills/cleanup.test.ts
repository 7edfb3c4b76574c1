import { summaryOf } from '@faultline/core';
import { Simulation } from '../__testUtils__/simulation/Simulation';

function expectClean({ world }) {
  expect({
    faults: [...world.faults],
    loads: [...world.loads],
    effect: world.hasEffect,
  }).toEqual({ faults: [], loads: [], effect: false });
  expect(world.injections.length).toBeLessThanOrEqual(1);
}

describe.each([
  ['person', simulation => simulation.requestStop()],
  ['stop-all', simulation => simulation.requestStop('stop-all')],
  ['shutdown', simulation => simulation.shutDown()],
  ['interrupted', simulation => simulation.crash()],
])('a stop of kind %s', (kind, stop) => {
  it.each([
    ['baseline', 'not-needed'],
    ['inject', 'confirmed'],
    ['recovery', 'confirmed'],
  ])('in the %s stage cleans up', async (stage, cleanup) => {
    const simulation = new Simulation();
    simulation.inStage(stage, () => stop(simulation));
    expect(await simulation.run()).toMatchObject({
      verdict: 'aborted',
      hypothesisHeld: null,
      cleanup,
      stopReason: { kind },
    });
    expectClean(simulation);
  });

  it('during a slow pre-flight injects nothing', async () => {
    const simulation = new Simulation();
    simulation.world.cluster = 'hangs';
    simulation.inStage('preflight', () => stop(simulation));
    expect(await simulation.run()).toMatchObject({
      verdict: 'aborted',
      cleanup: 'not-needed',
      stopReason: { kind },
    });
  });
});

describe('a fault is never left behind', () => {
  it('when a queued drill is stopped', async () => {
    const simulation = new Simulation();
    simulation.requestStop();
    expect(await simulation.run()).toMatchObject({
      verdict: 'aborted',
      preflight: [],
      cleanup: 'not-needed',
    });
  });

  it('when Stop comes twice, and recovery is still measured', async () => {
    const simulation = new Simulation();
    simulation.world.afterInjection(2, () => simulation.requestStop());
    simulation.world.afterInjection(4, () => simulation.requestStop());
    expect(await simulation.run()).toMatchObject({
      verdict: 'aborted',
      recovery: { recovered: true },
    });
  });

  it.each(['lost-reply', 'lands-late'])(
    'when Stop comes while the create is under way (%s)',
    async injection => {
      const simulation = new Simulation();
      simulation.world.injection = injection;
      simulation.world.afterInjection(0, () => simulation.requestStop());
      expect(await simulation.run()).toMatchObject({
        cleanup: 'confirmed',
        recovery: { recovered: true },
      });
      expect(simulation.world.effects).toHaveLength(1);
      expectClean(simulation);
    },
  );

  it.each([
    ['ok', 'confirmed'],
    ['effect-stays', 'unconfirmed'],
  ])(
    'when a slow runner creates it long after Stop (removal %s)',
    async (removal, cleanup) => {
      const simulation = new Simulation({
        drills: { recovery: { holdSeconds: 1 } },
      });
      Object.assign(simulation.world, { injection: 'slow', removal });
      simulation.world.afterInjection(0, () => simulation.requestStop());
      expect(await simulation.run()).toMatchObject({ cleanup });
      expect(simulation.world.effects).toHaveLength(1);
    },
  );

  it('when the backend is killed mid-fault: another ends it within 15 s', async () => {
    const simulation = new Simulation();
    simulation.world.afterInjection(1, () => simulation.crash());
    const report = await simulation.run();
    expect(
      Date.parse(report.endedAt) - simulation.world.injections[0].at,
    ).toBeLessThan(16_000);
    expect(report.summary).toMatch(
      /stopped answering during the inject stage; the fault is confirmed gone, but recovery was not measured/,
    );
  });

  it.each(['read-only', 'throws', 'hangs'])(
    'when the database goes away mid-fault (%s)',
    async mode => {
      const simulation = new Simulation();
      let effectWhenItReturned;
      simulation.world.afterInjection(1, () => (simulation.database = mode));
      simulation.world.afterInjection(90, () => {
        effectWhenItReturned = simulation.world.hasEffect;
        simulation.database = 'ok';
      });
      expect(await simulation.run()).toMatchObject({
        verdict: 'aborted',
        cleanup: 'confirmed',
      });
      expect(effectWhenItReturned).toBe(false);
      expectClean(simulation);
    },
  );

  it('when the intent cannot be stored, since nothing is injected', async () => {
    const simulation = new Simulation();
    simulation.clock.after(4900, () => (simulation.database = 'read-only'));
    simulation.clock.after(6000, () => (simulation.database = 'ok'));
    expect(await simulation.run()).toMatchObject({
      verdict: 'aborted',
      cleanup: 'not-needed',
      stopReason: { kind: 'error' },
    });
    expect(simulation.world.injections).toEqual([]);
  });
});

describe('cleanup is unconfirmed', () => {
  it.each([
    ['a finalizer holds the fault', { removal: 'held' }],
    ['the controller is frozen', { removal: 'hangs' }],
    ['the delete is refused', { removal: 'throws' }],
  ])('when %s, until the sweeper sees it gone', async (_, modes) => {
    const simulation = new Simulation();
    Object.assign(simulation.world, modes);
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'inconclusive',
      cleanup: 'unconfirmed',
      recovery: null,
      injection: { end: null },
    });
    expect(report.summary).toMatch(/the fault may still be there\.$/);
    expect(report.outstanding.remedy).toBe(`Delete the fault ${report.id}.`);

    await simulation.sweep();
    expect(simulation.milestones.at(-1)).toEqual({
      type: 'done',
      summary: summaryOf(report),
    });
    expect(simulation.report.cleanup).toBe('unconfirmed');

    simulation.world.removal = 'ok';
    await simulation.sweep();
    expect(simulation.report).toMatchObject({
      verdict: 'inconclusive',
      cleanup: 'confirmed',
      outstanding: null,
    });
    expect(simulation.report.summary).toMatch(/confirmed gone/);
    expectClean(simulation);
  });

  it('when the engine says finished but the effect stays, whatever the engine says later', async () => {
    const simulation = new Simulation();
    simulation.world.removal = 'effect-stays';
    const report = await simulation.run();
    expect(report).toMatchObject({
      verdict: 'failed',
      cleanup: 'unconfirmed',
      recovery: { recovered: false },
    });
    expect(report.outstanding.message).toMatch(
      /says that the fault is gone, but its effect is not/,
    );
    await simulation.sweep();
    expect(simulation.report.cleanup).toBe('unconfirmed');
  });

  it('when the effect stays, and the backend dies before it has closed the drill', async () => {
    const silences = { silence: async () => 'id', lift: jest.fn() };
    const simulation = new Simulation({ configured: { silences } });
    silences.lift.mockImplementationOnce(() => {
      simulation.clock.after(100, () => simulation.crash());
      return new Promise(() => {});
    });
    simulation.world.removal = 'effect-stays';
    expect(await simulation.run()).toMatchObject({
      stopReason: { kind: 'interrupted' },
      cleanup: 'unconfirmed',
      outstanding: { message: expect.stringMatching(/its effect is not/) },
    });
  });
});

describe('an Alertmanager silence', () => {
  const silences = () => ({
    silence: jest.fn(async () => 'id'),
    lift: jest.fn(async () => {}),
  });

  it('covers the reach, and the minutes after a clean end', async () => {
    const configured = { silences: silences() };
    await new Simulation({ configured }).run();
    expect(
      configured.silences.silence.mock.calls.map(
        ([request]) => request.services.length,
      ),
    ).toEqual([4, 4]);
    expect(configured.silences.lift).toHaveBeenCalledTimes(1);
  });

  it('is lifted for good when the system did not recover, by another backend too', async () => {
    const configured = { silences: silences() };
    const simulation = new Simulation({ configured });
    simulation.world.afterInjection(1, () => simulation.crash());
    await simulation.run();
    expect(configured.silences.silence).toHaveBeenCalledTimes(1);
    expect(configured.silences.lift).toHaveBeenCalledWith(
      'id',
      expect.anything(),
    );
  });
});
