import { InputError } from '@backstage/errors';
import { z } from 'zod';
import { listFiles } from '../files/listFiles';
import { checkShape, parseYaml, readTextFile, YAML_FILE } from '../files/yaml';
import {
  AsyncDependencies,
  AsyncDependency,
  TopicUse,
} from './AsyncDependency';
import { PublishMeaning, readAsyncApi } from './readAsyncApi';
import { locate, Located, References } from './References';

const MAX_DEPENDENCIES = 500_000;

export interface AsyncDocument {
  /** For messages, and the path from which its `$ref`s start. */
  name: string;
  text: string;
  /** Replaces an AsyncAPI document's title. */
  service?: string;
  /** Found in a folder, where it may be just a part that other documents refer to. */
  optional?: boolean;
}

export interface AsyncOptions {
  publish?: PublishMeaning;
  /** Warn about an unreadable document, rather than refuse them all. */
  skipUnreadable?: boolean;
}

const name = z.string().trim().min(1);
const names = z.union([z.array(name), name.transform(one => [one])]).nullish();
const label = z.coerce.string().nullish();
const manifestSchema = z.object({
  dependencies: z.array(
    z.object({
      producer: name,
      consumer: name,
      channel: label,
      topic: label,
      queue: label,
      subject: label,
    }),
  ),
});
const kafkaSchema = z.object({
  topics: z.array(
    z.object({ name, producer: names, producers: names, consumers: names }),
  ),
});

function manifestRows({ name: file, value }: Located): AsyncDependency[] {
  return checkShape(file, manifestSchema, value).dependencies.map(row => ({
    producer: row.producer,
    consumer: row.consumer,
    channel: row.channel ?? undefined,
    topic: row.topic ?? row.queue ?? row.subject ?? undefined,
  }));
}

function kafkaUses({ name: file, value }: Located): TopicUse[] {
  return checkShape(file, kafkaSchema, value).topics.flatMap(topic =>
    (['producer', 'producers', 'consumers'] as const).flatMap(role =>
      (topic[role] ?? []).map(service => ({
        service,
        sends: role !== 'consumers',
        topic: topic.name,
        channel: 'kafka',
      })),
    ),
  );
}

/** Pairs each topic's producers with its consumers. Parameters match whatever they are called. */
function pair(uses: TopicUse[]): AsyncDependencies {
  const topics = new Map<string, TopicUse[]>();
  for (const use of uses) {
    const key = use.topic.replace(/\{[^}]*\}/g, '{}');
    if (!topics.get(key)?.push(use)) topics.set(key, [use]);
  }
  const dependencies: AsyncDependency[] = [];
  const oneSided: string[] = [];
  for (const users of topics.values()) {
    const producers = users.filter(use => use.sends);
    const consumers = users.filter(use => !use.sends);
    const pairs = producers.length * consumers.length;
    if (pairs === 0) oneSided.push(users[0].topic);
    if (dependencies.length + pairs > MAX_DEPENDENCIES)
      throw new InputError(
        'The topics join over 500,000 pairs of services. Leave out the topics that every service uses.',
      );
    for (const { service: producer, topic, channel } of producers) {
      for (const { service: consumer } of consumers)
        dependencies.push({ producer, consumer, channel, topic });
    }
  }
  const listed = oneSided.slice(0, 10).join(', ');
  const more = oneSided.length > 10 ? ` and ${oneSided.length - 10} more` : '';
  return {
    dependencies,
    warnings: listed
      ? [
          `These topics lack a producer or a consumer, and give no edge: ${listed}${more}.`,
        ]
      : [],
  };
}

/** Reads AsyncAPI 2 and 3, Kafka topic exports and `async-deps.yaml`, and joins them by topic. */
export function readAsyncDocuments(
  documents: AsyncDocument[],
  { publish, skipUnreadable }: AsyncOptions = {},
): AsyncDependencies {
  const warnings: string[] = [];
  const attempt = <T>(read: () => T[]): T[] => {
    try {
      return read();
    } catch (error) {
      if (!skipUnreadable) throw error;
      warnings.push((error as Error).message);
      return [];
    }
  };
  const roots = documents.flatMap(document =>
    attempt(() => {
      const values = parseYaml(document.name, document.text);
      return (values.length > 0 ? values : [{}]).map(value => ({
        ...document,
        ...locate(document.name, value),
      }));
    }),
  );
  const references = new References(roots);
  const rows: AsyncDependency[][] = [];
  let recognised = false;
  const uses = roots.flatMap(root =>
    attempt(() => {
      const { asyncapi, topics, dependencies } = root.value;
      // A package.json has dependencies too.
      const isManifest = root.optional
        ? Array.isArray(dependencies)
        : dependencies;
      if (!asyncapi && !topics && !isManifest) {
        if (root.optional) return [];
        throw new InputError(
          `${root.name} cannot be read: it has none of the keys "asyncapi", "topics" and "dependencies". Give an AsyncAPI document, a Kafka topic export or async-deps.yaml.`,
        );
      }
      recognised = true;
      if (asyncapi) {
        const read = readAsyncApi(root, references, {
          service: root.service,
          publish,
        });
        warnings.push(...read.warnings);
        return read.uses;
      }
      if (topics) return kafkaUses(root);
      rows.push(manifestRows(root));
      return [];
    }),
  );
  if (!recognised && !skipUnreadable)
    throw new InputError(
      'None of the files is an AsyncAPI document, a Kafka topic export or async-deps.yaml. Check the path.',
    );
  const paired = pair(uses);
  const distinct = new Map(
    [...rows.flat(), ...paired.dependencies]
      .filter(row => row.producer !== row.consumer)
      .map(row => [
        JSON.stringify([row.producer, row.consumer, row.topic]),
        row,
      ]),
  );
  return {
    dependencies: [...distinct.values()],
    warnings: [...warnings, ...paired.warnings],
  };
}

export async function readAsyncFiles(
  paths: string[],
  options?: AsyncOptions,
): Promise<AsyncDependencies> {
  const documents: AsyncDocument[] = [];
  for (const { path, named } of await listFiles(paths, YAML_FILE))
    documents.push({
      name: path,
      text: await readTextFile(path),
      optional: !named,
    });
  return readAsyncDocuments(documents, options);
}
