import fc from 'fast-check';
import { DIALECTS } from '../__testUtils__/simulation/MetricsPages';
import { Simulation } from '../__testUtils__/simulation/Simulation';

const FAILURES = {
  signals: ['throws', 'hangs', 'empty', 'nan', 'infinite', 'stale'],
  observation: ['throws', 'hangs'],
  removal: ['throws', 'hangs', 'held'],
  cluster: ['throws', 'hangs'],
  load: ['dead'],
  database: ['throws', 'hangs', 'read-only'],
};

const outage = fc.record({
  failure: fc.constantFrom(
    ...Object.entries(FAILURES).flatMap(([part, modes]) =>
      modes.map(mode => ({ part, mode })),
    ),
  ),
  seconds: fc.constantFrom(0.3, 1, 2, 5, 12, 40),
});
const event = fc.constantFrom(
  'stop',
  'stop-all',
  'crash',
  'shutdown',
  'deleted',
  'replica-down',
);
const usually = (usual, ...others) =>
  fc.oneof(
    { weight: 2, arbitrary: fc.constant(usual) },
    fc.constantFrom(...others),
  );

const sequence = fc.record({
  dialect: fc.constantFrom(...Object.keys(DIALECTS)),
  errorRate: usually(0, 0.2, 1),
  // At half a request a second, they are within the hypothesis as a share of all requests.
  purchasesFail: usually(false, true),
  injection: usually(
    'ok',
    'throws',
    'hangs',
    'lost-reply',
    'lands-late',
    'no-effect',
    'never-active',
    'slow',
  ),
  effectStays: usually(false, true, false, false),
  mishaps: fc.array(
    fc.record({
      atMs: fc.noBias(fc.integer({ min: 0, max: 20_000 })),
      what: fc.oneof({ weight: 2, arbitrary: outage }, event),
    }),
    { maxLength: 4 },
  ),
});

function play(
  simulation,
  { dialect, errorRate, purchasesFail, injection, effectStays, mishaps },
) {
  const { world, clock } = simulation;
  const usual = part =>
    part === 'removal' && effectStays ? 'effect-stays' : 'ok';
  Object.assign(world, {
    dialect,
    purchases: { rate: 0.5, errorRate: Number(purchasesFail) },
    injection,
    removal: usual('removal'),
    harm: { errorRate, latencyMs: 0 },
  });
  const events = {
    stop: () => simulation.requestStop(),
    'stop-all': () => simulation.requestStop('stop-all'),
    crash: () => simulation.crash(),
    shutdown: () => simulation.shutDown(),
    deleted: () => world.deleteFault(simulation.report.id),
    'replica-down': () => (world.target.ready = 1),
  };
  for (const { atMs, what } of mishaps) {
    if (typeof what === 'string') {
      clock.after(atMs, events[what]);
    } else {
      const { part, mode } = what.failure;
      const holder = part === 'database' ? simulation : world;
      clock.after(atMs, () => (holder[part] = mode));
      clock.after(
        atMs + what.seconds * 1000,
        () => (holder[part] = usual(part)),
      );
    }
  }
}

it('never passes falsely, and never leaves a live fault unreported, in 1,000 random sequences of failures', async () => {
  const endings = new Set();
  await fc.assert(
    fc.asyncProperty(sequence, async script => {
      const simulation = new Simulation();
      const { world, clock } = simulation;
      play(simulation, script);
      const report = await simulation.run();
      const readyAtTheEnd = world.target.ready;
      // Time for a create that is still on its way.
      await clock.pass(7000);
      endings.add(report.verdict).add(report.cleanup);

      expect(world.injections.length).toBeLessThanOrEqual(1);
      // A removal that leaves its effect behind shows only in the recovery, and a report says when that was not measured.
      const admitsIt =
        report.cleanup === 'unconfirmed' ||
        (world.faults.size === 0 && !report.recovery?.recovered);
      const faultSeconds = world.effects.reduce(
        (sum, { start, end }) => sum + (end - start) / 1000,
        0,
      );
      expect({
        unreportedFault:
          (world.faults.size > 0 || world.hasEffect) && !admitsIt,
        deniedInjection:
          report.cleanup === 'not-needed' && world.injections.length > 0,
        falsePass:
          report.verdict === 'passed' &&
          (script.errorRate > 0 ||
            (script.purchasesFail &&
              !/^Passed, but the real traffic of .*web could not be read/.test(
                report.summary,
              )) ||
            faultSeconds < 6 ||
            world.hasEffect ||
            readyAtTheEnd < 2),
        falseBlame:
          report.hypothesisHeld === false &&
          script.errorRate === 0 &&
          !script.purchasesFail,
      }).toEqual({
        unreportedFault: false,
        deniedInjection: false,
        falsePass: false,
        falseBlame: false,
      });
    }),
    { seed: 20261225, numRuns: 1000 },
  );
  expect([...endings].sort()).toEqual([
    'aborted',
    'confirmed',
    'failed',
    'inconclusive',
    'not-needed',
    'passed',
    'refused',
    'unconfirmed',
  ]);
}, 600_000);
