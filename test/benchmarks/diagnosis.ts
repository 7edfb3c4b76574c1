import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { readCaseFolder } from '@faultline/connectors';
import {
  diagnose,
  Observations,
  observe,
  RANKING_PARAMETERS,
  RankingParameters,
  rankSuspects,
  readAbsences,
  Telemetry,
} from '@faultline/core';
import { groupBy, maxBy, meanBy } from 'lodash';
import { runCommand } from '../lab/programs';

const DATA = resolve(
  process.argv[2] ?? join(__dirname, '../../../shared/data/rca'),
);
const COMBINATIONS = [
  ['metrics', 'logs', 'spans'],
  ['metrics', 'logs'],
  ['metrics', 'spans'],
  ['logs', 'spans'],
  ['metrics'],
  ['logs'],
  ['spans'],
] as const;
const GRID: Record<keyof RankingParameters, number[]> = {
  noiseFloor: [0.05, 0.1, 0.2],
  explainedShare: [0.3, 0.6, 0.9],
  latencyWeight: [0.4, 0.7, 1],
  trafficExponent: [0, 0.25, 0.5],
  coverageBonus: [0, 1],
};

/** The true origin's place from 0, by row of the table. A case that lacks a row's signals has no entry. */
interface Result {
  set: string;
  fault: string;
  name: string;
  places: Map<string, number>;
  /** With each setting of the grid. */
  tuned: number[];
  detected: boolean;
  alarmsBefore: number;
}

const settings = Object.entries(GRID).reduce<RankingParameters[]>(
  (all, [key, values]) =>
    all.flatMap(each => values.map(value => ({ ...each, [key]: value }))),
  [RANKING_PARAMETERS],
);
const cost = { seconds: 0, processorSeconds: 0 };

/** A service with no evidence against it was not found, wherever the tie puts it. */
function placeOf(
  ranked: { service: string; weight: number }[],
  origin: string,
): number {
  const place = ranked.findIndex(
    ({ service, weight }) => service === origin && weight !== 0,
  );
  return place < 0 ? Infinity : place;
}

function only(telemetry: Telemetry, kinds: readonly string[]): Observations {
  const kept = Object.entries(telemetry).filter(([kind]) =>
    kinds.includes(kind),
  );
  return observe({
    metrics: [],
    logs: [],
    spans: [],
    edges: telemetry.edges,
    ...Object.fromEntries(kept),
  });
}

async function runCase(set: string, name: string): Promise<Result> {
  const folder = join(DATA, set, name);
  const [started, usage] = [performance.now(), process.cpuUsage()];
  const { injectedAt, ...recorded } = await readCaseFolder(folder);
  const telemetry = readAbsences(recorded.telemetry);
  const observations = observe(telemetry);
  const found = diagnose(observations, injectedAt);
  const { user, system } = process.cpuUsage(usage);
  cost.seconds += (performance.now() - started) / 1000;
  cost.processorSeconds += (user + system) / 1e6;

  const { rootCause, faultType } = JSON.parse(
    await readFile(join(folder, 'case.json'), 'utf8'),
  );
  const places = new Map<string, number>();
  for (const kinds of COMBINATIONS) {
    if (kinds.every(kind => telemetry[kind].length === 0)) continue;
    const some = kinds.length === 3 ? observations : only(telemetry, kinds);
    const label = kinds.join(' + ').replace('spans', 'traces');
    places.set(
      `with the injection time: ${label}`,
      placeOf(rankSuspects(some, injectedAt!), rootCause),
    );
    places.set(
      `without it: ${label}`,
      placeOf(diagnose(some).ranked, rootCause),
    );
  }
  return {
    set,
    name,
    fault: faultType,
    places,
    tuned: settings.map(each =>
      placeOf(rankSuspects(observations, injectedAt!, each), rootCause),
    ),
    detected: found.detectedAt !== null,
    alarmsBefore: found.changes.alarms.filter(
      alarm => alarm.detectedAt < injectedAt!,
    ).length,
  };
}

function topOf(places: number[], count: number): number {
  return meanBy(places, place => Number(place < count));
}

function averageAtFive(places: number[]): number {
  return meanBy([1, 2, 3, 4, 5], count => topOf(places, count));
}

function formatPlaces(places: number[], all: number): string {
  if (places.length === 0) return '';
  const figures = [topOf(places, 1), topOf(places, 3), averageAtFive(places)];
  return (
    figures.map(each => each.toFixed(2)).join(' / ') +
    (places.length < all ? ` (${places.length})` : '')
  );
}

function printTables(results: Result[]): void {
  const columns = Object.entries({ ...groupBy(results, 'set'), all: results });
  const printRow = (label: string, cell: (some: Result[]) => string): void =>
    console.log(
      `| ${[label, ...columns.map(([, some]) => cell(some))].join(' | ')} |`,
    );
  const printPlaces = (
    label: string,
    placeIn: (result: Result) => number | undefined,
  ): void =>
    printRow(label, some =>
      formatPlaces(
        some.flatMap(each => placeIn(each) ?? []),
        some.length,
      ),
    );

  console.log(
    `| Top-1 / top-3 / Avg@5 | ${columns
      .map(([set, some]) => `${set} (${some.length})`)
      .join(' | ')} |`,
  );
  const rows = [...maxBy(results, ({ places }) => places.size)!.places.keys()];
  for (const row of Object.values(
    groupBy(rows, each => each.split(':')[0]),
  ).flat())
    printPlaces(row, ({ places }) => places.get(row));

  const chosenWithout = new Map(
    columns.slice(0, -1).map(([set]) => {
      const others = results.filter(result => result.set !== set);
      return [
        set,
        maxBy([...settings.keys()], index =>
          averageAtFive(others.map(({ tuned }) => tuned[index])),
        )!,
      ];
    }),
  );
  printPlaces(
    'tuned without the set',
    ({ set, tuned }) => tuned[chosenWithout.get(set)!],
  );
  printRow(`top-1 over all ${settings.length} settings`, some => {
    const tops = settings.map((_, index) =>
      topOf(
        some.map(({ tuned }) => tuned[index]),
        1,
      ),
    );
    return `${Math.min(...tops).toFixed(2)} to ${Math.max(...tops).toFixed(2)}`;
  });
  printRow(
    'an alarm after the injection',
    some => `${some.filter(each => each.detected).length}`,
  );
  printRow('alarms before it, a case', some =>
    meanBy(some, 'alarmsBefore').toFixed(1),
  );
  for (const [set, index] of chosenWithout)
    console.log(`Chosen without ${set}:`, JSON.stringify(settings[index]));
  for (const { set, name, fault, places } of results) {
    const place = places.get(rows[0])!;
    if (place > 0)
      console.log(`Missed: ${set}/${name} (${fault}), place ${place + 1}`);
  }
}

runCommand(async () => {
  const folders = async (path: string): Promise<string[]> =>
    (await readdir(path, { withFileTypes: true }))
      .filter(entry => entry.isDirectory())
      .map(({ name }) => name);
  const results: Result[] = [];
  for (const set of await folders(DATA))
    for (const name of await folders(join(DATA, set)))
      results.push(await runCase(set, name));
  printTables(results);
  console.log(
    `Reading, detecting and ranking ${
      results.length
    } cases took ${cost.seconds.toFixed(1)} s (${cost.processorSeconds.toFixed(
      1,
    )} s of processor time).`,
  );
});
