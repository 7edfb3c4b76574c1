import { InputError } from '@backstage/errors';
import {
  DATE_ORDERS,
  fileError,
  IncidentCsvOptions,
  ownColumns,
  ownSeverities,
  parsePairs,
  readIncidentCsv,
} from '@faultline/connectors';
import {
  completeSettings,
  counted,
  countIncidentsOnce,
  RankingSettings,
  rankServices,
  ServiceMap,
} from '@faultline/core';
import {
  Incident,
  Ranking,
  RANKING_MODELS,
  RankingModel,
  RankingPage,
} from '@faultline/plugin-chaos-common';
import { Command, Option } from 'commander';
import { readFile } from 'node:fs/promises';
import {
  instant,
  outputOption,
  portalOption,
  repeated,
  severityOption,
  share,
  wholeNumber,
} from '../inputs/flags';
import { readSettingsFile, SettingsFile } from '../inputs/readSettingsFile';
import {
  addSourceFlags,
  readSources,
  SourceFlags,
} from '../inputs/readSources';
import { printRanking, RankingFlags } from '../output/printRanking';
import { PortalClient } from '../portal/PortalClient';
import { Terminal } from '../Terminal';

const PAGE_SIZE = 1000;

/** The portal ranks from its own sources and settings. */
const LOCAL_FLAGS = [
  'traces',
  'catalog',
  'exclude',
  'asyncDeps',
  'kafka',
  'asyncapi',
  'incidents',
  'config',
  'now',
  'alpha',
  'beta',
  'minCallFrequency',
  'asyncWeightFactor',
];

interface RankFlags
  extends SourceFlags,
    RankingFlags,
    Pick<IncidentCsvOptions, 'timeZone' | 'dateOrder'> {
  portal?: string;
  incidents?: string[];
  column?: string[];
  severity?: string[];
  model?: RankingModel;
  now?: Date;
  alpha?: number;
  beta?: number;
}

async function rankInPortal(
  portal: PortalClient,
  model?: RankingModel,
): Promise<Ranking> {
  const ask = (offset: number): Promise<RankingPage> =>
    portal.call('getRanking', { model, offset, limit: PAGE_SIZE });
  const first = await ask(0);
  const places = first.items;
  for (let offset = PAGE_SIZE; offset < first.total; offset += PAGE_SIZE) {
    const page = await ask(offset);
    if (page.rankedAt !== first.rankedAt) return rankInPortal(portal, model);
    places.push(...page.items);
  }
  if (places.length === 0)
    first.warnings.push(
      'The portal has ranked no service. Its catalog may still be loading.',
    );
  return { model: first.model, places, warnings: first.warnings };
}

async function readIncidents(
  flags: RankFlags,
  terminal: Terminal,
): Promise<Incident[][]> {
  const options = {
    ...flags,
    columns: ownColumns(parsePairs(flags.column ?? [])),
    severities: ownSeverities(parsePairs(flags.severity ?? [])),
  };
  const files: Incident[][] = [];
  for (const path of flags.incidents ?? []) {
    const bytes = await readFile(path).catch(error => {
      throw fileError(path, error);
    });
    try {
      const { incidents, skippedRows, warnings } = readIncidentCsv(
        bytes,
        options,
      );
      const skipped =
        skippedRows > 0 ? `, and skipped ${counted(skippedRows, 'row')}` : '';
      terminal.progress(
        `Read ${counted(incidents.length, 'incident')} from ${path}${skipped}.`,
      );
      terminal.warn(warnings.map(warning => `${path}: ${warning}`));
      files.push(incidents);
    } catch (error) {
      throw new InputError(`${path}: ${(error as Error).message}`);
    }
  }
  return files;
}

function withoutRepeats(
  files: Incident[][],
  map: ServiceMap,
  terminal: Terminal,
): Incident[] {
  const incidents = countIncidentsOnce(files, map).flat();
  const repeats = files.flat().length - incidents.length;
  if (repeats > 0)
    terminal.warn([
      `The files repeat ${counted(repeats, 'incident')}. Each counts once.`,
    ]);
  return incidents;
}

/** Flags win over the file. The two weights go together, since they must sum to 1. */
function settingsOf(flags: RankFlags, file: SettingsFile): RankingSettings {
  const { alpha, beta } = flags;
  return {
    ...((alpha ?? beta) === undefined
      ? { alpha: file.weights?.blast_radius, beta: file.weights?.fragility }
      : { alpha, beta }),
    decayLambda: file.fragility?.decay_lambda,
    burstWindowMinutes: file.fragility?.burst_window_minutes,
    asyncWeight: flags.asyncWeightFactor ?? file.graph?.async_weight_factor,
    minCallFrequency: flags.minCallFrequency ?? file.graph?.min_call_frequency,
  };
}

async function rankFiles(flags: RankFlags, terminal: Terminal): Promise<void> {
  const file = await readSettingsFile(flags.config, terminal);
  const settings = settingsOf(flags, file);
  const { asyncWeight, minCallFrequency } = completeSettings(settings);
  const weighted = (flags.alpha ?? flags.beta) !== undefined;
  const model = flags.model ?? (weighted ? 'chaosrank' : 'faultline');
  const isChaosRank = model === 'chaosrank';
  if (!isChaosRank && (weighted || file.weights || file.fragility))
    terminal.warn([
      'Weights and fragility settings apply only with --model chaosrank.',
    ]);

  const files = await readIncidents(flags, terminal);
  const asyncapiPublish =
    flags.asyncapiPublish ?? (isChaosRank ? 'sends' : undefined);
  const map = await readSources(
    { ...flags, asyncapiPublish },
    {
      aliases: file.aliases ?? {},
      minCallFrequency: isChaosRank ? 1 : settings.minCallFrequency,
    },
    terminal,
  );
  const incidents = withoutRepeats(files, map, terminal);
  const now = flags.now ?? new Date();
  const ranking = rankServices({ model, map, now, incidents, settings });
  if (ranking.places.length === 0) {
    throw new InputError(
      isChaosRank
        ? `No edge has ${minCallFrequency} calls, so there is nothing to rank. Lower --min-call-frequency, or use --model faultline.`
        : 'The sources name no service, so there is nothing to rank.',
    );
  }
  const asyncNote = map.topology.edges.some(edge => edge.async)
    ? `Async edges are included, at ${asyncWeight} of the weight of a call.`
    : undefined;
  const topN = flags.topN ?? file.output?.top_n;
  printRanking({ ...ranking, asyncNote }, { ...flags, topN }, terminal);
}

export function addRank(program: Command, terminal: Terminal): void {
  addSourceFlags(program.command('rank'))
    .description('rank services, from files or in a portal')
    .option(
      '-i, --incidents <file>',
      "an incident CSV, or an incident system's export",
      repeated,
    )
    .option(
      '--column <name=header>',
      'which of its columns is which, such as service=Team',
      repeated,
    )
    .addOption(severityOption())
    .addOption(
      new Option(
        '--date-order <order>',
        'for dates such as 01/02/2026',
      ).choices(DATE_ORDERS),
    )
    .option(
      '--time-zone <zone>',
      'for incident times without one (default: UTC)',
    )
    .addOption(portalOption().conflicts(LOCAL_FLAGS))
    .addOption(
      new Option(
        '--model <model>',
        'default: faultline, or chaosrank with --alpha or --beta',
      ).choices(RANKING_MODELS),
    )
    .option('--now <time>', 'the time from which incidents age', instant)
    .option(
      '--alpha <share>',
      'the weight of blast radius (default: 0.6)',
      share,
    )
    .option('--beta <share>', 'the weight of fragility (default: 0.4)', share)
    .option(
      '-w, --window <period>',
      'accepted for ChaosRank, where it has no effect either',
    )
    .addOption(outputOption('table', 'json', 'csv', 'litmus', 'chaos-mesh'))
    .option(
      '-n, --top-n <count>',
      'rows of the table (20) or manifests (5); 0 is all',
      wholeNumber,
    )
    .option(
      '--namespace <name>',
      "the manifests' namespace (default: each entity's, or else default)",
    )
    .option(
      '--label <key>',
      "the pod label that holds a service's name (default: each entity's selector or id, or else app)",
    )
    .option(
      '--service-account <name>',
      "Litmus's service account",
      'litmus-admin',
    )
    .option('--http-port <port>', 'the port for HTTP faults', wholeNumber, 8080)
    .action(async (flags: RankFlags) => {
      if (!flags.portal) return rankFiles(flags, terminal);
      const portal = new PortalClient(flags.portal, terminal.streams.env);
      return printRanking(
        await rankInPortal(portal, flags.model),
        flags,
        terminal,
      );
    });
}
