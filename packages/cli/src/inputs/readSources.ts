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
import { CatalogEntity, refOf, relatedRefs } from '@faultline/core';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { Command, Option } from 'commander';
import { Terminal } from '../Terminal';
import { positiveShare, publishOption, repeated, wholeNumber } from './flags';
import { readAside } from './readAside';

export interface SourceFlags {
  traces?: string[];
  catalog?: string[];
  asyncDeps?: string[];
  kafka?: string[];
  asyncapi?: string[];
  asyncapiPublish?: PublishMeaning;
  asyncWeightFactor?: number;
  minCallFrequency?: number;
  config?: string;
  verbose?: boolean;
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
    .option('-v, --verbose', 'say what each source held');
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
        const service = provider.metadata.name;
        return readAsyncFacts([{ name, text, service }], { publish });
      } catch (error) {
        const warnings = [(error as Error).message];
        return { uses: [], dependencies: [], warnings };
      }
    }),
  );
}

export async function readSources(
  flags: SourceFlags,
  terminal: Terminal,
): Promise<{ entities: CatalogEntity[]; observed: ObservedTopology[] }> {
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
    ? await readCatalogFiles(catalog)
    : {};
  const facts = apiFacts(entities, publish);
  if (documents.length > 0)
    facts.push(await readAsyncFiles(documents, { publish }));
  const declared = asyncTopology(pairAsyncFacts(facts));
  const traced = traces && (await readTraceFiles(traces, readAside));
  terminal.warn([
    ...warnings,
    ...declared.warnings,
    ...(traced?.warnings ?? []),
  ]);
  if (flags.verbose) {
    terminal.progress(
      `Read ${entities.length} entities, ${
        traced?.edges.length ?? 0
      } traced edges and ${declared.edges.length} async edges from documents.`,
    );
  }
  return { entities, observed: traced ? [traced, declared] : [declared] };
}
