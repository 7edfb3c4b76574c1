import { InputError } from '@backstage/errors';
import { readTextFile } from '@faultline/connectors';
import {
  cellKey,
  Constraints,
  entropyOf,
  generateExperiments,
  Generation,
  GenerationInput,
  parseConstraints,
  rankServices,
  titleOf,
} from '@faultline/core';
import { looksLikeProduction, MAX_SEED } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { outputOption, repeated, wholeNumber } from '../inputs/flags';
import { readSources } from '../inputs/readSources';
import { formatTable } from '../output/tables';
import { Terminal } from '../Terminal';

const MAX_COUNT = 10_000;

interface GenerateFlags {
  constraints: string;
  count: number;
  seed: number;
  environment?: string;
  namespace?: string;
  traces?: string[];
  catalog?: string[];
  output: 'json' | 'table';
}

async function readConstraints(path: string): Promise<Constraints> {
  const text = await readTextFile(path);
  try {
    return parseConstraints(text);
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`);
  }
}

/** The flag's value, or else the first that the constraints list. */
function placeOf(
  flag: string,
  given: string | undefined,
  allowed: string[] | undefined,
): string {
  const name =
    given ?? allowed?.find(each => !looksLikeProduction(each)) ?? allowed?.[0];
  if (!name)
    throw new InputError(
      `The constraints list no ${flag}s. Add "${flag}s" to them, or give --${flag}.`,
    );
  if (looksLikeProduction(name))
    throw new InputError(
      `--${flag}: "${name}" looks like production, where drills never run.`,
    );
  if (allowed?.includes(name) === false)
    throw new InputError(
      `--${flag}: "${name}" is not one of the constraints' ${flag}s: ${
        allowed.join(', ') || '(none)'
      }.`,
    );
  return name;
}

async function rankSources(
  flags: GenerateFlags,
  terminal: Terminal,
): Promise<Pick<GenerationInput, 'topology' | 'places'>> {
  if (!flags.traces && !flags.catalog) return {};
  const map = await readSources(flags, {}, terminal);
  // With no incidents and no drills, nothing ages, so the time changes no plan.
  return {
    topology: map.topology,
    places: rankServices({ model: 'faultline', map, now: new Date() }).places,
  };
}

function summaryOf({ items, cells }: Generation): string {
  const counts = Map.groupBy(items, ({ cell }) => cellKey(cell));
  const { bits, maxBits, coveredCells } = entropyOf(
    cells.map(cell => counts.get(cellKey(cell))?.length ?? 0),
  );
  return `${items.length} experiments cover ${coveredCells} of ${
    cells.length
  } cells, with ${bits.toFixed(3)} of a possible ${maxBits.toFixed(3)} bits.`;
}

async function generate(
  flags: GenerateFlags,
  terminal: Terminal,
): Promise<void> {
  const { count, seed } = flags;
  if (count < 1 || count > MAX_COUNT)
    throw new InputError(`--count must be from 1 to ${MAX_COUNT}.`);
  if (seed > MAX_SEED)
    throw new InputError(`--seed must be from 0 to ${MAX_SEED}.`);
  const constraints = await readConstraints(flags.constraints);
  const sources = await rankSources(flags, terminal);
  if (!constraints.services && !sources.topology)
    throw new InputError(
      `${flags.constraints} lists no services. Add "services" to it, or give --catalog or --traces.`,
    );
  const generation = generateExperiments({
    ...sources,
    constraints,
    count,
    seed,
    environment: placeOf(
      'environment',
      flags.environment,
      constraints.environments,
    ),
    namespace: placeOf('namespace', flags.namespace, constraints.namespaces),
  });
  terminal.warn(generation.warnings);
  if (generation.items.length === 0)
    throw new InputError(
      `${flags.constraints} allows no experiment. Check its services and faults.`,
    );
  const experiments = generation.items.map(({ experiment }) => experiment);
  if (flags.output === 'json') terminal.json(experiments);
  else
    terminal.result(
      formatTable([
        ['Experiment', 'Seconds', 'Workload'],
        ...experiments.map(experiment => [
          titleOf(experiment),
          experiment.fault.durationSeconds,
          experiment.workload.profile,
        ]),
      ]),
    );
  terminal.progress(summaryOf(generation));
}

export function addGenerate(program: Command, terminal: Terminal): void {
  program
    .command('generate')
    .description('plan diverse experiments within a constraints document')
    .requiredOption('--constraints <file>', 'the constraints, in YAML or JSON')
    .option('--count <number>', 'how many experiments', wholeNumber, 10)
    .option(
      '--seed <number>',
      'the same seed gives the same plan',
      wholeNumber,
      0,
    )
    .option('--environment <name>', "default: the constraints' first")
    .option('--namespace <name>', "default: the constraints' first")
    .option(
      '-t, --traces <path>',
      'a trace export or folder: adds risk, edges and requests',
      repeated,
    )
    .option(
      '--catalog <path>',
      'a Backstage catalog file or folder: adds risk and edges',
      repeated,
    )
    .addOption(outputOption('json', 'table'))
    .action((flags: GenerateFlags) => generate(flags, terminal));
}
