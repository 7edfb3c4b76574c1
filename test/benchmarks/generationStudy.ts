// A fixed list, random sampling and the generator, drilled in turns on the lab's weak shop.
// Finished runs are kept under .faultline, so the command goes on where it stopped.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  cellKey,
  cellOf,
  compareCampaigns,
  constraintsSchema,
  entropyOf,
  measuresOf,
  parseConstraints,
  summariseRuns,
} from '@faultline/core';
import {
  CampaignMeasure,
  CampaignRun,
  Experiment,
} from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { countBy, mapValues, mean, merge, range } from 'lodash';
import { runCommand } from '../lab/programs';
import { labAppConfig, labUrls } from '../support/lab';
import { Portal } from '../support/portal';
import { untilUsable } from './generation/preflight';
import { STRATEGIES } from './generation/strategies';

const PLAN_SIZE = 240;
const COMPARED: CampaignMeasure[] = [
  'usable',
  'time-to-alert',
  'time-to-detect',
  'detector-f1',
  'root-cause',
];

/** The matrix with short faults, and an error budget that leaves an alert the time to fire. */
const constraints = constraintsSchema.parse(
  merge(
    parseConstraints(
      readFileSync(repoPath('examples/constraints/matrix-48.json'), 'utf8'),
    ),
    {
      faults: {
        'cpu-stress': { durationSeconds: 20 },
        partition: { durationSeconds: 20 },
        'pod-kill': { intervalSeconds: 6, durationSeconds: 20 },
        'memory-pressure': { durationSeconds: 20 },
      },
      workloads: { maxRps: 40 },
      blastRadius: { maxErrorRate: { default: 1 } },
      hypothesis: { minSuccessRate: 0.95 },
    },
  ),
);

function bitsOf(experiments: Experiment[]): number {
  return entropyOf(
    Object.values(countBy(experiments, each => cellKey(cellOf(each)))),
  ).bits;
}

async function drill(
  portal: Portal,
  experiment: Experiment,
  number: number,
): Promise<CampaignRun> {
  // What the run before left behind is not this strategy's doing. If the wait runs out, the drill is refused.
  await untilUsable(portal, experiment).catch(() => {});
  const report = await portal.run(experiment);
  const { title, verdict, hypothesisHeld, summary } = report;
  return {
    number,
    title,
    experiment,
    state: 'done',
    verdict,
    hypothesisHeld,
    summary,
    measures: measuresOf(report),
  };
}

function printFigures(runs: Record<string, CampaignRun[]>): void {
  const campaigns = mapValues(runs, (own, title) => ({
    id: title,
    title,
    endedAt: own.at(-1)!.measures!.endedAt,
    runs: own,
    summary: summariseRuns(own),
  }));
  for (const [name, plan] of Object.entries(STRATEGIES)) {
    const { verdicts, usable, timeToAlert, timeToDetect, detector, rootCause } =
      campaigns[name].summary;
    const bits = mean(
      range(1, 6).map(seed => bitsOf(plan(constraints, PLAN_SIZE, seed))),
    );
    console.log(name, {
      bits,
      runs: runs[name].length,
      usable,
      verdicts,
      timeToAlert,
      timeToDetect,
      detector,
      rootCause,
    });
  }
  for (const other of ['fixed list', 'random']) {
    console.log(`The generator against ${other}:`);
    const { measures } = compareCampaigns(
      campaigns[other],
      campaigns.generator,
      {
        seed: 0,
        measures: COMPARED,
      },
    );
    for (const { label, values, test } of measures)
      console.log(
        `  ${label}, n = ${values
          .map(each => each.length)
          .join(' and ')}: ${JSON.stringify(test)}`,
      );
  }
}

runCommand(async () => {
  const { values } = parseArgs({
    options: {
      runs: { type: 'string', default: '18' },
      seed: { type: 'string', default: '1' },
    },
  });
  const [count, seed] = [Number(values.runs), Number(values.seed)];
  const folder = repoPath('.faultline/generation-study', `seed-${seed}`);
  mkdirSync(folder, { recursive: true });
  const constraintsFile = join(folder, 'constraints.json');
  writeFileSync(constraintsFile, JSON.stringify(constraints));

  const plans = mapValues(STRATEGIES, plan => plan(constraints, count, seed));
  const runs = mapValues(plans, (): CampaignRun[] => []);
  let portal: Portal | undefined;
  try {
    for (const index of range(count)) {
      for (const name of Object.keys(plans) as (keyof typeof plans)[]) {
        const file = join(folder, `${name}-${index + 1}.json`);
        if (!existsSync(file)) {
          portal ??= await Portal.start({
            config: merge(labAppConfig(labUrls()), {
              chaos: {
                constraints: constraintsFile,
                drills: { recovery: { holdSeconds: 1, maxSeconds: 40 } },
              },
            }),
          });
          writeFileSync(
            file,
            JSON.stringify(await drill(portal, plans[name][index], index + 1)),
          );
        }
        const run: CampaignRun = JSON.parse(readFileSync(file, 'utf8'));
        runs[name].push(run);
        console.log(
          `${name} ${run.number}: ${run.title}, ${run.experiment.workload.profile}. ${run.summary}`,
        );
      }
    }
  } finally {
    await portal?.stop();
  }
  printFigures(runs);
});
