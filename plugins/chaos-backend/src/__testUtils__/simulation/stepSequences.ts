import {
  DrillReport,
  endOfStep,
  Experiment,
  overlap,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import {
  BAD_INJECTIONS,
  mishapsWithin,
  scheduleMishaps,
  usually,
} from './mishaps';
import { Simulation } from './Simulation';
import { cutsOf, specOf } from './specOf';
import { World } from './World';

const CALLEES = ['payment', 'stock', 'checkout'];
/** The load reports twice a second, so a shorter harm may fall on too few requests to break a bound. */
const VISIBLE_HARM_MS = 1000;

/** Drills of two or three steps, in a world where anything may go wrong at any time. */
const sequence = fc.record({
  steps: fc.array(
    fc.record({
      afterPrevious: fc.constantFrom(0, 2, 8, 10),
      seconds: fc.constantFrom(8, 12),
      injection: fc.oneof(
        { weight: 6, arbitrary: fc.constant('ok' as const) },
        fc.constantFrom(...BAD_INJECTIONS),
      ),
    }),
    { minLength: 2, maxLength: 3 },
  ),
  // The real source of metrics takes four times as long to simulate.
  source: fc.constantFrom(
    'opentelemetry' as const,
    ...Array(4).fill(undefined),
  ),
  errorRate: usually(0, 0.2, 1),
  harmNeeds: fc.constantFrom(['payment'], ['stock'], ['payment', 'stock']),
  effectStays: usually(false, true, false, false),
  mishaps: mishapsWithin(35_000),
});
export type StepSequence = typeof sequence extends fc.Arbitrary<infer T>
  ? T
  : never;

export function stepSequences(seed: number, count: number): StepSequence[] {
  return fc.sample(sequence, { seed, numRuns: count });
}

function experimentOf({ steps }: StepSequence): Experiment {
  let start = -steps[0].afterPrevious;
  const cuts = steps.map(({ afterPrevious, seconds }, index) => [
    CALLEES[index],
    [(start += afterPrevious), seconds],
  ]);
  // The third is on another service.
  const third = steps[2] && { target: { service: 'web' } };
  return cutsOf(Object.fromEntries(cuts), {
    steps: third ? [{}, {}, third] : [],
  });
}

function brokenPromises(
  script: StepSequence,
  experiment: Experiment,
  report: DrillReport,
  world: World,
): Record<string, boolean> {
  const { injections, effects } = world;
  const steps = stepsOf(experiment);
  const attempts = steps.map((_, index) =>
    injections.filter(({ callee }) => callee === CALLEES[index]),
  );
  const lives = steps.map((_, index) =>
    effects.find(({ callee }) => callee === CALLEES[index]),
  );
  const now = world.clock.now();
  const harmMs = script.errorRate && now * world.faultedShare(0, now);
  const pairs = steps.flatMap((_, later) =>
    steps.slice(0, later).map((__, earlier) => [earlier, later]),
  );
  const isSound = (index: number): boolean =>
    !!lives[index] &&
    lives[index].end - lives[index].start >=
      700 * steps[index].fault.durationSeconds;
  const { stopReason, cleanup, recovery } = report;
  const { maxDurationSeconds } = experiment.blastRadius;
  return {
    injectedTwice: attempts.some(own => own.length > 1),
    deniedInjection: attempts.some(
      (own, index) => own.length > 0 && !report.steps![index].injection,
    ),
    // A removal that leaves its effect behind shows only in the recovery, and a report says when that was not measured.
    unreportedFault:
      cleanup !== 'unconfirmed' &&
      (world.faults.size > 0 || (world.hasEffect && !!recovery?.recovered)),
    injectedAfterBreach:
      stopReason?.kind === 'guard' &&
      injections.some(({ at }) => at > Date.parse(stopReason.at)),
    pastTheMaximum: injections.some(
      ({ deadline }) =>
        Date.parse(deadline!) > injections[0].at + maxDurationSeconds * 1000,
    ),
    outOfOrder:
      !script.effectStays &&
      pairs.some(
        ([earlier, later]) =>
          endOfStep(steps[earlier]) <= steps[later].startAfterSeconds &&
          attempts[later][0]?.at < (lives[earlier]?.end ?? 0),
      ),
    falsePass:
      report.verdict === 'passed' &&
      (harmMs >= VISIBLE_HARM_MS ||
        world.hasEffect ||
        !steps.every((_, index) => isSound(index)) ||
        pairs.some(
          ([earlier, later]) =>
            overlap(steps[earlier], steps[later]) &&
            lives[later]!.start >= lives[earlier]!.end,
        )),
    falseBlame: report.hypothesisHeld === false && harmMs === 0,
  };
}

/** Runs one in virtual time. Gives its report, and the names of the promises that it broke. */
export async function playStepSequence(
  script: StepSequence,
): Promise<{ report: DrillReport; broken: string[] }> {
  const experiment = experimentOf(script);
  const simulation = new Simulation({
    // Both replicas, so that enough requests meet each step.
    spec: specOf({
      ...experiment,
      blastRadius: { ...experiment.blastRadius, replicas: 'all' },
    }),
    constraints: { blastRadius: { replicas: 'all' } },
  });
  const { world, clock } = simulation;
  Object.assign(world, {
    dialect: script.source,
    harmNeeds: script.harmNeeds,
    harm: { errorRate: script.errorRate, latencyMs: 0 },
    removal: script.effectStays ? 'effect-stays' : 'ok',
  });
  script.steps.forEach(({ injection }, index) => {
    world.injectionOn[CALLEES[index]] = injection;
  });
  scheduleMishaps(simulation, script.mishaps);
  const report = await simulation.run();
  // Time for a create that is still on its way.
  await clock.pass(7000);
  const promises = brokenPromises(script, experiment, report, world);
  return {
    report,
    broken: Object.keys(promises).filter(name => promises[name]),
  };
}
