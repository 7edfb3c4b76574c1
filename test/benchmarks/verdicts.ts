// Drills services on real metrics libraries, and holds each verdict to what the fault really did.
// Options: --seed N, --drills N, --at-once N, and --keep FILE for the reports.
import { appendFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { groupBy, mapValues, uniq } from 'lodash';
import pLimit from 'p-limit';
import { Lanes } from '../applications/support/Lanes';
import {
  conclusionOf,
  Outcome,
  runScenario,
} from '../applications/support/runScenario';
import { runCommand } from '../lab/programs';
import { planDrills, PlannedDrill } from './verdicts/planDrills';

const REQUIRED = { falsePasses: 0, falseFailures: 2, conclusiveShare: 0.9 };

interface Result extends PlannedDrill {
  judged: 'right' | 'false pass' | 'false failure' | 'not conclusive';
  /** Whether what clients got bears out what the drill was built to be. */
  borneOut: boolean;
  line: string;
  report?: Outcome['report'];
}

function resultOf(drill: PlannedDrill, { report, answers }: Outcome): Result {
  const { lane, kind, harmful, scenario } = drill;
  const conclusion = conclusionOf(report);
  let judged: Result['judged'] = 'right';
  if (conclusion === 'none') judged = 'not conclusive';
  else if (conclusion === 'passed' && harmful) judged = 'false pass';
  else if (conclusion === 'failed' && !harmful) judged = 'false failure';

  const failed = answers.filter(
    ({ status }) => status === 0 || status >= 500,
  ).length;
  const slow = answers.filter(
    ({ ms }) => ms > report.experiment.hypothesis.maxP99Ms!,
  ).length;
  const wasHarmed = failed > 1 || slow > answers.length / 100;
  return {
    ...drill,
    judged,
    report,
    borneOut: !report.injection || wasHarmed === harmful,
    line:
      `${judged}: ${lane.front} to ${lane.back}, ${lane.source}, ${scenario.fault.type}, ${kind}. ` +
      `Of ${answers.length} answers, ${failed} failed and ${slow} were slow. ` +
      `Verdict ${report.verdict}. ${report.summary}`,
  };
}

function tally(results: Result[]) {
  const count = (judged: Result['judged']) =>
    results.filter(result => result.judged === judged).length;
  return {
    drills: results.length,
    harmful: results.filter(({ harmful }) => harmful).length,
    falsePasses: count('false pass'),
    falseFailures: count('false failure'),
    conclusive: results.length - count('not conclusive'),
  };
}

function print(results: Result[]): void {
  const table = (by: (result: Result) => string) =>
    console.table(mapValues(groupBy(results, by), tally));
  table(({ lane }) => `caller ${lane.front}`);
  table(({ lane }) => lane.source);
  table(({ kind }) => kind);
  table(() => 'all');
  for (const { judged, line } of results)
    if (judged !== 'right') console.log(line);
  const disputed = results.filter(({ borneOut }) => !borneOut);
  console.log(
    `In ${disputed.length} drills, clients did not get what was intended.`,
  );
  for (const { line } of disputed) console.log(line);
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      drills: { type: 'string', default: '120' },
      'at-once': { type: 'string', default: '15' },
      keep: { type: 'string' },
    },
  });
  const drills = planDrills(Number(values.seed), Number(values.drills));
  const lanes = await Lanes.start(uniq(drills.map(({ lane }) => lane)));
  const limit = pLimit(Number(values['at-once']));
  const results: Result[] = [];
  const run = async (drill: PlannedDrill) => {
    const result = await runScenario(
      lanes.portal,
      lanes.get(drill.lane.name),
      drill.scenario,
    ).then(
      outcome => resultOf(drill, outcome),
      (error): Result => ({
        ...drill,
        judged: 'not conclusive',
        borneOut: true,
        line: `not conclusive: ${drill.lane.name}: ${error}`,
      }),
    );
    console.log(`${results.push(result)}/${drills.length} ${result.line}`);
    if (values.keep)
      await appendFile(values.keep, `${JSON.stringify(result)}\n`);
  };
  try {
    await Promise.all(
      Object.values(groupBy(drills, ({ lane }) => lane.name)).map(
        async queue => {
          for (const drill of queue) await limit(run, drill);
        },
      ),
    );
  } finally {
    await lanes.stop();
  }

  print(results);
  console.log(`It took ${(process.uptime() / 60).toFixed(1)} minutes.`);
  const all = tally(results);
  if (
    all.falsePasses > REQUIRED.falsePasses ||
    all.falseFailures > REQUIRED.falseFailures ||
    all.conclusive < REQUIRED.conclusiveShare * all.drills
  )
    throw new Error(`A requirement is missed: ${JSON.stringify(REQUIRED)}`);
}

runCommand(main);
