// How diverse generated experiments are, and on the full lab, how many are usable and really inject.
import { readFileSync } from 'node:fs';
import {
  cellKey,
  cellOf,
  Constraints,
  constraintsSchema,
  entropyOf,
  generateExperiments,
  parseConstraints,
  seededRandom,
  violationsOf,
} from '@faultline/core';
import { Experiment } from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { runCommand } from '../lab/programs';
import { readLabStatus } from '../lab/readLabStatus';
import { Portal } from '../support/portal';
import { failuresOf, untilUsable } from './generation/preflight';
import { withScratchShop } from './generation/withScratchShop';

const COUNT = 240;
const CELLS = 48;
const SEEDS = Array.from({ length: 100 }, (_, seed) => seed);
const SHORT_SECONDS = 12;

const matrix = parseConstraints(
  readFileSync(repoPath('examples/constraints/matrix-48.json'), 'utf8'),
);
const durationSeconds = { min: 20, max: 120 };
const ranged = constraintsSchema.parse({
  ...matrix,
  faults: {
    'cpu-stress': {
      cores: { min: 1, max: 4 },
      loadPercent: { min: 50, max: 100 },
      durationSeconds,
    },
    partition: { durationSeconds },
    'pod-kill': {
      times: { min: 1, max: 5 },
      intervalSeconds: { min: 5, max: 30 },
      durationSeconds,
    },
    'memory-pressure': {
      percentOfLimit: { min: 60, max: 95 },
      durationSeconds,
    },
  },
});

function generate(
  constraints: Constraints,
  count: number,
  seed: number,
  namespace = 'shop',
): Experiment[] {
  const { items } = generateExperiments({
    constraints: { ...constraints, namespaces: [namespace] },
    count,
    seed,
    environment: 'lab',
    namespace,
  });
  return items.map(({ experiment }) => experiment);
}

function bitsOf(cells: unknown[]): number {
  return entropyOf(
    [...Map.groupBy(cells, cell => cell).values()].map(same => same.length),
  ).bits;
}

function measureEntropy(): void {
  const planned = SEEDS.map(seed =>
    bitsOf(
      generate(matrix, COUNT, seed).map(experiment =>
        cellKey(cellOf(experiment)),
      ),
    ),
  );
  const uniform = SEEDS.map(seed => {
    const random = seededRandom(seed);
    return bitsOf(
      Array.from({ length: COUNT }, () => Math.floor(random() * CELLS)),
    );
  });
  const mean = uniform.reduce((sum, bits) => sum + bits) / SEEDS.length;
  console.log(
    `Entropy of ${COUNT} experiments, of a possible ${Math.log2(CELLS).toFixed(
      3,
    )} bits: ${Math.min(...planned).toFixed(3)} for the worst of ${
      SEEDS.length
    } seeds. Uniform random: ${mean.toFixed(3)} on average.`,
  );
}

async function measureUsable(
  portal: Portal,
  name: string,
  constraints: Constraints,
  namespace: string,
): Promise<void> {
  const experiments = generate(constraints, COUNT, 1, namespace);
  const compliant = experiments.filter(
    experiment =>
      violationsOf(
        experiment,
        { ...constraints, namespaces: [namespace] },
        { namespace, desiredReplicas: 2 },
      ).length === 0,
  );
  let usable = 0;
  for (const experiment of compliant) {
    const failures = await failuresOf(portal, experiment).catch(error => [
      error.message,
    ]);
    if (failures.length === 0) usable += 1;
    else
      console.log(
        `  ${JSON.stringify(experiment.fault)} on ${
          experiment.target.service
        }: ${failures.join(' ')}`,
      );
  }
  const faults = new Set(experiments.map(({ fault }) => JSON.stringify(fault)))
    .size;
  console.log(
    `${name}: ${compliant.length} of ${COUNT} within the constraints, ${usable} usable, ${faults} different faults.`,
  );
}

/** The first of each fault and service. Three kills, ten seconds apart, keep the time that they need. */
async function injectEach(portal: Portal, namespace: string): Promise<void> {
  const pairs = Map.groupBy(
    generate(matrix, CELLS, 1, namespace),
    ({ target, fault }) => `${fault.type} on ${target.service}`,
  );
  let proven = 0;
  for (const [pair, [generated]] of pairs) {
    const { fault } = generated;
    const experiment =
      fault.type === 'pod-kill'
        ? generated
        : { ...generated, fault: { ...fault, durationSeconds: SHORT_SECONDS } };
    await untilUsable(portal, experiment);
    const { injection, verdict, cleanup, summary } = await portal.run(
      experiment,
    );
    if (injection?.proven && cleanup === 'confirmed') proven += 1;
    console.log(
      `  ${pair}, ${experiment.workload.profile}: ${
        injection?.proven ? 'proven' : 'NOT proven'
      }, cleanup ${cleanup}, ${verdict}. ${summary}`,
    );
  }
  console.log(
    `${proven} of ${pairs.size} injected with proof, and were confirmed gone.`,
  );
}

runCommand(async () => {
  measureEntropy();
  if (readLabStatus()?.bare !== false)
    throw new Error('The other figures need the full lab. Run: npm run lab:up');
  await withScratchShop(matrix, async (portal, namespace) => {
    for (const experiment of generate(
      matrix,
      matrix.services!.length,
      1,
      namespace,
    ))
      await untilUsable(portal, experiment);
    await measureUsable(portal, 'matrix-48', matrix, namespace);
    await measureUsable(portal, 'The same with ranges', ranged, namespace);
    await injectEach(portal, namespace);
  });
});
