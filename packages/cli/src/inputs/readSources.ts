import { InputError } from '@backstage/errors';
import {
  AsyncFacts,
  asyncTopology,
  pairAsyncFacts,
  PublishMeaning,
  readAsyncFacts,
  readAsyncFiles,
  readCatalogFiles,
  readTraceFiles,
} from '@faultline/connectors';
import {
  buildTopology,
  CatalogEntity,
  counted,
  isServiceRef,
  refOf,
  relatedRefs,
  ServiceMap,
  TopologyInput,
} from '@faultline/core';
import { Command, Option } from 'commander';
import { Terminal } from '../Terminal';
import { positiveShare, publishOption, repeated, wholeNumber } from './flags';
import { readAside } from './readAside';

export interface SourceFlags {
  traces?: string[];
  catalog?: string[];
  exclude?: string[];
  asyncDeps?: string[];
  kafka?: string[];
  asyncapi?: string[];
  asyncapiPublish?: PublishMeaning;
  asyncWeightFactor?: number;
  minCallFrequency?: number;
  config?: string;
}

/** The flags that `rank` and `graph` share. */
export function addSourceFlags(command: Command): Command {
  return command
    .option(
      '-t, --traces <path>',
      'a Jaeger, OTLP or Zipkin export, or a folder of them',
      repeated,
    )
    .addOption(
      new Option(
        '-f, --format <format>',
        'accepted for ChaosRank; the format is detected',
      ).choices(['jaeger', 'otlp', 'zipkin']),
    )
    .option('--catalog <path>', 'a Backstage catalog file or folder', repeated)
    .option(
      '--exclude <path>',
      'a file, folder or glob that --catalog leaves out',
      repeated,
    )
    .option('-a, --async-deps <path>', 'an async-deps.yaml', repeated)
    .option('--kafka <path>', 'a Kafka topic export', repeated)
    .option('--asyncapi <path>', 'an AsyncAPI file or folder', repeated)
    .addOption(publishOption())
    .option(
      '--async-weight-factor <share>',
      'the weight of an async edge (default: 0.5)',
      positiveShare,
    )
    .option(
      '--min-call-frequency <calls>',
      'drop edges traced less often (default: 1, or 10 in the chaosrank model)',
      wholeNumber,
    )
    .option(
      '-c, --config <file>',
      "ChaosRank's configuration (default: ./chaosrank.yaml, if there is one)",
    )
    .option(
      '-v, --verbose',
      'accepted for ChaosRank; what each source held is always said',
    );
}

/** What the catalog's AsyncAPI entities say about the services that provide them. */
function apiFacts(
  entities: CatalogEntity[],
  publish?: PublishMeaning,
): AsyncFacts[] {
  const apis = new Map(entities.map(entity => [refOf(entity), entity.spec]));
  return entities.flatMap(provider =>
    relatedRefs(provider, 'providesApi').flatMap(name => {
      const { type, definition: text } = apis.get(name) ?? {};
      if (type !== 'asyncapi' || typeof text !== 'string') return [];
      try {
        const service = refOf(provider);
        return readAsyncFacts([{ name, text, service }], { publish });
      } catch (error) {
        const warnings = [(error as Error).message];
        return { uses: [], dependencies: [], warnings };
      }
    }),
  );
}

/** The topology of the files that the flags name. It says what each held, and what was left out. */
export async function readSources(
  flags: SourceFlags,
  settings: Pick<TopologyInput, 'aliases' | 'minCallFrequency'>,
  terminal: Terminal,
): Promise<ServiceMap> {
  const { traces, catalog, asyncapiPublish: publish } = flags;
  const documents = [flags.asyncDeps, flags.kafka, flags.asyncapi].flatMap(
    paths => paths ?? [],
  );
  if (!traces && !catalog && documents.length === 0) {
    throw new InputError(
      'No source of topology was given. Add --traces, --catalog, --async-deps, --kafka or --asyncapi.',
    );
  }
  const { entities = [], warnings = [] } = catalog
    ? await readCatalogFiles(catalog, flags.exclude)
    : {};
  const facts = apiFacts(entities, publish);
  if (documents.length > 0)
    facts.push(await readAsyncFiles(documents, { publish }));
  const declared = asyncTopology(pairAsyncFacts(facts));
  const traced = traces && (await readTraceFiles(traces, readAside));
  const observed = traced ? [traced, declared] : [declared];
  const map = buildTopology({ ...settings, entities, observed });

  const services = entities.filter(entity => isServiceRef(refOf(entity)));
  if (catalog)
    terminal.progress(
      `Read ${counted(services.length, 'service')} from the catalog.`,
    );
  if (traced)
    terminal.progress(
      `Read ${counted(traced.spans?.count ?? 0, 'span')}, and ${counted(
        map.topology.edges.filter(edge => edge.traced).length,
        'traced edge',
      )}.`,
    );
  if (facts.length > 0)
    terminal.progress(
      `Read ${counted(declared.edges.length, 'async edge')} from documents.`,
    );
  terminal.warn([
    ...warnings,
    ...map.warnings.catalog,
    ...observed.flatMap(source => source.warnings),
    ...map.warnings.observed.flat(),
  ]);
  return map;
}
