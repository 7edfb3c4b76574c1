import { repoPath } from '@faultline/test-support';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Format, FORMATS, writeExport } from './traces/writeExport';

const CLI = repoPath('packages/cli/bin/faultline');
const BARE_PARSE = `
  const text = require('node:fs').readFileSync(process.argv[1], 'utf8');
  const start = performance.now();
  JSON.parse(text);
  console.log((performance.now() - start) / 1000);`;
/** Node's longest string, beyond which there is no bare parse to compare with. */
const MAX_PARSE_MEGABYTES = 500;
const MAX_RATIO = 1;

interface Run {
  output: string;
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

function measure(...args: string[]): Run {
  const preload = repoPath('test/benchmarks/traces/reportUsage.js');
  const start = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ['--require', preload, ...args],
    {
      stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
      encoding: 'utf8',
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0)
    throw new Error(`The measured process exited with ${status}.`);
  return { output: output[1]!, seconds, ...JSON.parse(output[3]!) };
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

function benchmark(
  file: string,
  format: Format,
  size: number,
  rounds: number,
): void {
  const { spans, calls } = writeExport(file, format, size * 1e6);
  const { edges } = JSON.parse(
    measure(CLI, 'graph', '-t', file, '-o', 'json').output,
  );
  const found = edges.reduce(
    (sum: number, edge: { calls: number }) => sum + edge.calls,
    0,
  );
  if (found !== calls)
    throw new Error(`${found} of ${calls} calls were found.`);

  const ranks: Run[] = [];
  const parses: Run[] = [];
  for (let round = 0; round < rounds; round++) {
    ranks.push(measure(CLI, 'rank', '--traces', file, '--output', 'json'));
    if (size <= MAX_PARSE_MEGABYTES)
      parses.push(measure('-e', BARE_PARSE, file));
  }
  const seconds = median(ranks.map(run => run.seconds));
  const parseSeconds = median(parses.map(run => Number(run.output)));
  const megabytes = Math.max(...ranks.map(run => run.megabytes));
  const check = (what: string, value: number, limit: number): void => {
    if (value > limit) process.exitCode = 1;
    console.log(
      `  ${what}: ${value.toFixed(2)} (at most ${limit})${
        value > limit ? ' MISSED' : ''
      }`,
    );
  };
  const cpu = (runs: Run[]): string =>
    median(runs.map(run => run.cpuSeconds)).toFixed(2);
  console.log(
    `${format}, ${size} MB, ${spans} spans: ranked in ${seconds.toFixed(
      2,
    )} s (CPU ${cpu(ranks)} s)`,
  );
  if (parses.length > 0) {
    console.log(
      `  JSON.parse alone: ${parseSeconds.toFixed(2)} s (CPU ${cpu(
        parses,
      )} s, with reading the file)`,
    );
    check('ratio', seconds / parseSeconds, MAX_RATIO);
  }
  check('peak memory, MB', megabytes, 300);
}

const { values } = parseArgs({
  options: {
    megabytes: { type: 'string', multiple: true, default: ['300', '1000'] },
    rounds: { type: 'string', default: '3' },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'faultline-traces-'));
try {
  for (const size of values.megabytes) {
    for (const format of FORMATS)
      benchmark(
        join(folder, 'export.json'),
        format,
        Number(size),
        Number(values.rounds),
      );
  }
} finally {
  rmSync(folder, { recursive: true });
}
