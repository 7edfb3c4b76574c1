import { readFileSync } from 'node:fs';
import {
  Experiment,
  experimentSchema,
  Place,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { cellKey, cellOf, cellsOf, earnsCoverage, entropyOf } from './cells';
import { generateExperiments, GenerationInput } from './generateExperiments';
import { planCells } from './planCells';
import { parseConstraints } from '../constraints/parseConstraints';
import { violationsOf } from '../constraints/violationsOf';
import { buildTopology } from '../topology/buildTopology';
import { anyConstraints } from '../__testUtils__/arbitraries';
import { entity, traces } from '../__testUtils__/topologies';
import { faultProblem } from './sampleFault';

const matrix = parseConstraints(
  readFileSync(
    `${__dirname}/../../../../examples/constraints/matrix-48.json`,
    'utf8',
  ),
);

const generate = (input: Partial<GenerationInput>) =>
  generateExperiments({
    constraints: matrix,
    count: 240,
    seed: 1,
    environment: 'lab',
    namespace: 'shop',
    ...input,
  }).items.map(item => item.experiment);
const countsOf = (
  experiments: Experiment[],
  key = (experiment: Experiment) => cellKey(cellOf(experiment)),
) => [...Map.groupBy(experiments, key).values()].map(same => same.length);

describe('entropyOf', () => {
  it('is −Σ p log₂ p, against the maximum for all cells', () => {
    expect(entropyOf([2, 1, 1, 0])).toEqual({
      bits: 1.5,
      maxBits: 2,
      cells: 4,
      coveredCells: 3,
      drills: 4,
    });
    expect(entropyOf([])).toMatchObject({ bits: 0, maxBits: 0 });
  });
});

describe('earnsCoverage', () => {
  it.each([
    ['passed', true, undefined, true],
    ['failed', false, undefined, true],
    ['aborted', false, 'guard', true],
    ['aborted', null, 'guard', false],
    ['aborted', false, 'person', false],
    ['inconclusive', true, undefined, false],
    ['refused', null, undefined, false],
  ] as const)(
    '%s with hypothesisHeld %s, stopped by %s: %s',
    (verdict, hypothesisHeld, kind, earns) => {
      expect(
        earnsCoverage({
          verdict,
          hypothesisHeld,
          stopReason: kind ? { kind, message: '', at: '' } : null,
        }),
      ).toBe(earns);
    },
  );
});

describe('a plan over matrix-48', () => {
  it.each([0, 1, 2 ** 32 - 1])(
    'reaches 5.55 bits in 240 valid experiments, with seed %i',
    seed => {
      const experiments = generate({ seed });
      const { bits, coveredCells } = entropyOf(countsOf(experiments));
      expect([experiments.length, coveredCells]).toEqual([240, 48]);
      expect(bits).toBeGreaterThanOrEqual(5.55);
      expect(
        experiments.flatMap(experiment =>
          violationsOf(experimentSchema.parse(experiment), matrix),
        ),
      ).toEqual([]);
    },
  );

  it('has exactly the four faults', () => {
    expect(
      [...new Set(generate({}).map(({ fault }) => JSON.stringify(fault)))]
        .sort()
        .map(text => JSON.parse(text)),
    ).toEqual([
      { type: 'cpu-stress', cores: 2, loadPercent: 90, durationSeconds: 120 },
      { type: 'memory-pressure', percentOfLimit: 80, durationSeconds: 90 },
      { type: 'partition', durationSeconds: 60 },
      { type: 'pod-kill', times: 3, intervalSeconds: 10, durationSeconds: 30 },
    ]);
  });

  it('is the same for a seed, and the start of a longer one', () => {
    expect(generate({ count: 20 })).toEqual(generate({}).slice(0, 20));
    expect(generate({ count: 20, seed: 2 }).map(cellOf)).not.toEqual(
      generate({ count: 20 }).map(cellOf),
    );
  });

  it('touches every service, fault and profile in its first four', () => {
    const first = generate({ count: 4 });
    expect(
      (['service', 'fault', 'profile'] as const).map(
        part => countsOf(first, experiment => cellOf(experiment)[part]).length,
      ),
    ).toEqual([3, 4, 4]);
  });

  it("starts with the riskiest service's suggested fault, and gives riskier services more", () => {
    const places = [
      ['checkout', 0.9],
      ['cart', 0.4],
      ['product-catalog', 0.1],
    ].map(
      ([service, risk]) =>
        ({ service, risk, suggestedFault: 'partition' } as Place),
    );
    const cells = generate({ places }).map(cellOf);
    expect(cells[0]).toEqual({
      service: 'checkout',
      fault: 'partition',
      profile: 'steady',
    });
    const [high, middle, low] = places.map(
      ({ service }) => cells.filter(cell => cell.service === service).length,
    );
    expect(high).toBeGreaterThan(middle);
    expect(middle).toBeGreaterThan(low);
    expect(low).toBeGreaterThanOrEqual(16);
  });
});

describe('planCells', () => {
  it('takes each cell for the first time in the order of risk', () => {
    fc.assert(
      fc.property(
        fc.array(fc.double({ min: 0.01, max: 1, noNaN: true }), {
          minLength: 1,
        }),
        fc.nat(),
        (risks, seed) => {
          const cells = risks.map((risk, index) => ({
            service: `s${index}`,
            fault: 'latency' as const,
            profile: 'steady' as const,
            risk,
            drills: 0,
          }));
          const firsts = planCells(cells, { count: 30, seed })
            .filter(cell => cell.repeat === 0)
            .map(cell => cell.risk);
          expect(firsts).toEqual(
            [...risks].sort((a, b) => b - a).slice(0, firsts.length),
          );
        },
      ),
      { seed: 1 },
    );
  });

  it('fills what earlier drills left uncovered before it repeats', () => {
    const cells = cellsOf(
      {
        id: 'cart',
        faults: ['latency', 'pod-kill'],
        profiles: ['steady', 'spike'],
      },
      cell => Number(cell.fault === 'latency'),
    );
    expect(
      planCells(cells, { count: 2, seed: 5 }).map(cell => cell.fault),
    ).toEqual(['pod-kill', 'pod-kill']);
  });
});

describe('generateExperiments', () => {
  it('spreads the repeats of a cell over its ranges', () => {
    const constraints = parseConstraints(
      '{ services: [cart], workloads: { profiles: [steady] }, faults: { latency: { latencyMs: { min: 100, max: 1099 }, durationSeconds: { min: 10, max: 200 } } } }',
    );
    const faults = generate({ constraints, count: 8 }).map(
      ({ fault }) => fault as { latencyMs: number; durationSeconds: number },
    );
    expect(new Set(faults.map(fault => fault.latencyMs)).size).toBe(8);
    expect(new Set(faults.map(fault => fault.durationSeconds)).size).toBe(8);
    expect(
      new Set(faults.map(fault => Math.floor((fault.latencyMs - 100) / 250)))
        .size,
    ).toBe(4);
  });

  it('targets only catalog entities, and without a catalog no outside peer', () => {
    const observed = traces({ web: 1 }, 'web > cart', 'cart > stripe');
    observed.services.push({ name: 'stripe', type: 'external', rootCalls: 0 });
    const targets = entities =>
      new Set(
        generate({
          constraints: { ...matrix, services: undefined },
          topology: buildTopology({ entities, observed: [observed] }).topology,
        }).map(({ target }) => target.service),
      );
    expect(targets([])).toEqual(new Set(['web', 'cart']));
    expect(targets([entity('Component', 'cart')])).toEqual(new Set(['cart']));
  });

  it('gives as many as were asked for, each sensible and within any constraints, or none at all', () => {
    let generated = 0;
    fc.assert(
      fc.property(anyConstraints, fc.nat(), (bounds, seed) => {
        const constraints = { ...bounds, services: ['cart'] };
        const experiments = generate({ constraints, seed, count: 20 });
        generated += experiments.length;
        expect([0, 20]).toContain(experiments.length);
        expect(
          experiments.flatMap(experiment => [
            ...violationsOf(experimentSchema.parse(experiment), constraints),
            ...(faultProblem(experiment.fault) ?? ''),
          ]),
        ).toEqual([]);
      }),
      { seed: 1, numRuns: 150 },
    );
    expect(generated).toBeGreaterThan(300);
  });
});
