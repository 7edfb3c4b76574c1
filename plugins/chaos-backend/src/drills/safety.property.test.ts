import fc from 'fast-check';
import { DIALECTS } from '../__testUtils__/simulation/MetricsPages';
import {
  BAD_INJECTIONS,
  mishapsWithin,
  scheduleMishaps,
  usually,
} from '../__testUtils__/simulation/mishaps';
import { Simulation } from '../__testUtils__/simulation/Simulation';

const sequence = fc.record({
  dialect: fc.constantFrom(...Object.keys(DIALECTS)),
  errorRate: usually(0, 0.2, 1),
  // At half a request a second, they are within the hypothesis as a share of all requests.
  purchasesFail: usually(false, true),
  injection: usually('ok', ...BAD_INJECTIONS),
  effectStays: usually(false, true, false, false),
  mishaps: mishapsWithin(20_000),
});

function play(
  simulation,
  { dialect, errorRate, purchasesFail, injection, effectStays, mishaps },
) {
  Object.assign(simulation.world, {
    dialect,
    purchases: { rate: 0.5, errorRate: Number(purchasesFail) },
    injection,
    removal: effectStays ? 'effect-stays' : 'ok',
    harm: { errorRate, latencyMs: 0 },
  });
  scheduleMishaps(simulation, mishaps);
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
