import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SweepEdge, SweepResult } from '@faultline/plugin-chaos-common';
import {
  CallSpec,
  callsIn,
  repoPath,
  startSystem,
  SystemSpec,
} from '@faultline/test-support';
import { chunk, range, sumBy } from 'lodash';
import { GeneratedSystem, generateSystem } from './generateSystem';

const AT_ONCE = 3;
const nameOf = ({ from, to }: SweepEdge): string => `${from}>${to}`;

/** The truth, from the system's definition alone. */
function fails(spec: SystemSpec, service: string, cut: string[]): boolean {
  const callFails = ({ to, fallback }: CallSpec): boolean =>
    (cut.includes(`${service}>${to}`) || fails(spec, to, cut)) &&
    (typeof fallback === 'object' ? callFails(fallback) : !fallback);
  return spec[service].some(callFails);
}

function trueSets(spec: SystemSpec, entry: string): string[][] {
  const edges = Object.entries(spec).flatMap(([from, calls]) =>
    callsIn(calls).map(({ to }) => `${from}>${to}`),
  );
  const found: string[][] = [];
  let sets: string[][] = [[]];
  for (let size = 1; size <= 3; size++) {
    sets = sets
      .flatMap(set =>
        edges
          .filter(edge => edge > (set.at(-1) ?? ''))
          .map(edge => [...set, edge]),
      )
      .filter(
        set => !found.some(part => part.every(edge => set.includes(edge))),
      );
    found.push(...sets.filter(set => fails(spec, entry, set)));
  }
  return found;
}

async function sweep({ spec, entries }: GeneratedSystem): Promise<SweepResult> {
  const system = await startSystem(spec);
  const folder = await mkdtemp(join(tmpdir(), 'faultline-planted-'));
  const file = join(folder, 'sweep.json');
  const requests = entries.map(name => ({ name, url: system.urlOf(name) }));
  await writeFile(file, JSON.stringify({ edges: system.edges, requests }));
  const words = [
    repoPath('packages/cli/bin/faultline'),
    'sweep',
    '--file',
    file,
    '-o',
    'json',
  ];
  const printed = await new Promise<string>(done =>
    execFile(process.execPath, words, { maxBuffer: 2 ** 27 }, (_, out, err) =>
      done(out || err),
    ),
  );
  await Promise.all([system.close(), rm(folder, { recursive: true })]);
  return JSON.parse(printed);
}

function compare(
  { spec, planted: meant }: GeneratedSystem,
  result: SweepResult,
) {
  const reported = result.findings
    .filter(each => each.weakness)
    .map(each => `${each.kind} ${nameOf(each)}`);
  const truths = result.routes.map(({ name }) => trueSets(spec, name));
  const hard = truths
    .flat()
    .filter(set => set.length === 1)
    .map(([edge]) => `hard-dependency ${edge}`);
  // Under a hang, a missing or inverted timeout breaks a route that survives an error.
  const waiting = meant
    .flat()
    .filter(each => /timeout/.test(each))
    .map(each => each.split(' ')[1]);
  const breaksByHang = (edge: string): boolean =>
    waiting.some(
      other => other === edge || edge.startsWith(`${other.split('>')[1]}>`),
    );
  const sets = result.routes.flatMap(({ name, breakingSets }, index) => {
    const [truth, told] = [
      truths[index].map(String),
      breakingSets.map(set => String(set.map(nameOf).sort())),
    ];
    return [
      ...truth
        .filter(set => !told.includes(set))
        .map(set => `missed ${name}: ${set}`),
      ...told
        .filter(set => !truth.includes(set) && !breaksByHang(set))
        .map(set => `invented ${name}: ${set}`),
    ];
  });
  return {
    planted: meant.length,
    missed: meant
      .filter(any => !any.some(each => reported.includes(each)))
      .map(([first]) => first),
    invented: reported.filter(
      each => !meant.flat().includes(each) && !hard.includes(each),
    ),
    trueSets: truths.flat().length,
    wrongSets: sets,
  };
}

/** Sweeps seeded systems of 10 to 50 services through the command line, with its defaults. */
export async function planted(firstSeed = 1, count = 20): Promise<object> {
  const runs = [];
  for (const some of chunk(range(count), AT_ONCE))
    runs.push(
      ...(await Promise.all(
        some.map(async index => {
          const seed = firstSeed + index;
          const system = generateSystem(
            seed,
            11 + Math.round((39 * index) / Math.max(1, count - 1)),
          );
          const result = await sweep(system);
          const { counts, seconds, finished, notes } = result;
          const services = Object.keys(system.spec).length;
          const run = {
            seed,
            services,
            ...compare(system, result),
            ...counts,
            seconds,
            finished,
            notes,
          };
          console.error(JSON.stringify(run));
          return run;
        }),
      )),
    );
  return {
    planted: sumBy(runs, 'planted'),
    missed: runs.flatMap(run => run.missed).length,
    invented: runs.flatMap(run => run.invented).length,
    trueSets: sumBy(runs, 'trueSets'),
    wrongSets: runs.flatMap(run => run.wrongSets).length,
    cases: sumBy(runs, 'cases'),
    space: sumBy(runs, 'space'),
    longestSeconds: Math.max(...runs.map(run => run.seconds)),
  };
}
