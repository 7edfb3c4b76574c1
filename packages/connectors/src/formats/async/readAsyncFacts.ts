import { InputError } from '@backstage/errors';
import { z } from 'zod';
import { checkShape, parseYaml } from '../../files/yaml';
import { AsyncDependency, AsyncFacts, TopicUse } from './AsyncDependency';
import { PublishMeaning, readAsyncApi } from './readAsyncApi';
import { locate, Located, References } from './References';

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
}

const KINDS = 'an AsyncAPI document, a Kafka topic export or async-deps.yaml';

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

/** What documents say, as plain JSON. They may refer to each other, and no others. */
export function readAsyncFacts(
  documents: AsyncDocument[],
  { publish }: AsyncOptions = {},
): AsyncFacts {
  const roots = documents.flatMap(document => {
    const values = parseYaml(document.name, document.text);
    return (values.length > 0 ? values : [{}]).map(value => ({
      ...document,
      ...locate(document.name, value),
    }));
  });
  const references = new References(roots);
  const read = roots.flatMap((root): Partial<AsyncFacts>[] => {
    const { asyncapi, topics, dependencies } = root.value;
    const { service, optional } = root;
    if (asyncapi) return [readAsyncApi(root, references, { service, publish })];
    if (topics) return [{ uses: kafkaUses(root) }];
    // A package.json has dependencies too.
    if (optional ? Array.isArray(dependencies) : dependencies)
      return [{ dependencies: manifestRows(root) }];
    if (optional) return [];
    throw new InputError(
      `${root.name} cannot be read: it has none of the keys "asyncapi", "topics" and "dependencies". Give ${KINDS}.`,
    );
  });
  if (read.length === 0)
    throw new InputError(`None of the files is ${KINDS}. Check the path.`);
  return {
    uses: read.flatMap(facts => facts.uses ?? []),
    dependencies: read.flatMap(facts => facts.dependencies ?? []),
    warnings: read.flatMap(facts => facts.warnings ?? []),
  };
}
