import { describeIssues, isScenario, SCENARIOS } from '@faultline/core';
import {
  FAULT_TYPES,
  FaultType,
  RATE_PROFILES,
  RateProfile,
  RateSeries,
  requestSchema,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { sampleRates, toK6, toLocust } from '@faultline/workload';
import { Command, InvalidArgumentError, Option } from 'commander';
import { faultSeconds, outputOption, rate, seedNumber } from '../inputs/flags';
import { formatCsv, formatTable } from '../output/tables';
import { Terminal } from '../Terminal';

const SCRIPT_TIMEOUT_SECONDS = 5;

interface WorkloadFlags {
  profile: RateProfile;
  seed: number;
  fault?: Exclude<FaultType, 'sweep'>;
  seconds?: number;
  rps?: number;
  peakRps?: number;
  parametric?: boolean;
  path?: WorkloadRequest[];
  output: 'table' | 'json' | 'csv' | 'locust' | 'k6';
}

function addPath(
  path: string,
  earlier: WorkloadRequest[] = [],
): WorkloadRequest[] {
  const { data, error } = requestSchema.safeParse({ service: 'target', path });
  if (error) throw new InvalidArgumentError(`${describeIssues(error)}.`);
  return [...earlier, data];
}

function format(
  series: RateSeries,
  { output, path = addPath('/') }: WorkloadFlags,
): string {
  const rows = series.rps.map((rps, second) => ({ second, rps }));
  if (output === 'json') return JSON.stringify(series);
  if (output === 'csv') return formatCsv(['second', 'rps'], rows);
  if (output === 'table')
    return formatTable([
      ['Second', 'Requests'],
      ...rows.map(({ second, rps }) => [second, rps]),
    ]);
  const toScript = output === 'k6' ? toK6 : toLocust;
  return toScript({
    rps: series.rps,
    requests: path,
    timeoutSeconds: SCRIPT_TIMEOUT_SECONDS,
  }).text;
}

export function addWorkload(program: Command, terminal: Terminal): void {
  program
    .command('workload')
    .description(
      "print a profile's rate for each second, or a Locust or k6 script that sends it",
    )
    .addOption(
      new Option('--profile <name>', 'the shape')
        .choices(RATE_PROFILES)
        .default('steady'),
    )
    .option(
      '--seed <number>',
      'the same seed gives the same rates',
      seedNumber,
      0,
    )
    .addOption(
      new Option(
        '--fault <type>',
        'the fault that the rates are timed against',
      ).choices(FAULT_TYPES),
    )
    .option('--seconds <number>', 'the length (default: 600)', faultSeconds)
    .option(
      '--rps <rate>',
      "the service's normal rate (default: the profile's)",
      rate,
    )
    .option(
      '--peak-rps <rate>',
      "the highest rate (default: the profile's multiple of --rps)",
      rate,
    )
    .option('--parametric', 'use the shape with white noise, and not the model')
    .option(
      '--path <path>',
      'a path that a script gets; may be repeated (default: /)',
      addPath,
    )
    .addOption(outputOption('table', 'json', 'csv', 'locust', 'k6'))
    .action(async (flags: WorkloadFlags) => {
      const { fault: type, rps = 0, peakRps = Infinity } = flags;
      if (peakRps < rps)
        throw new Error(
          `--peak-rps is ${peakRps}. It must be at least --rps, which is ${rps}.`,
        );
      const series = await sampleRates({
        ...flags,
        fault: type && (isScenario(type) ? SCENARIOS[type].fault.type : type),
      });
      if (series.fallback) terminal.warn([series.fallback]);
      terminal.result(format(series, flags));
    });
}
