import { InputError } from '@backstage/errors';
import { z } from 'zod';
import { checkShape, parseEachDocument } from '../../files/yaml';
import { AsyncFacts } from './AsyncDependency';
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

const MENTION = /^\W*(asyncapi|topics|dependencies)\b/m;

const name = z.string().trim().min(1);
const names = z.union([z.array(name), name.transform(one => [one])]).nullish();
const label = z.coerce.string().nullish();
const dependencySchema = z.object({
  producer: name,
  consumer: name,
  channel: label,
  topic: label,
  queue: label,
  subject: label,
});
const topicSchema = z.object({
  name,
  producer: names,
  producers: names,
  consumer: names,
  consumers: names,
});

/** The rows of a list that can be read, and a warning for each of the others. Throws if none can. */
function rowsOf<Row>(
  { name: file, value }: Located,
  key: string,
  schema: z.ZodType<Row>,
): { rows: Row[]; warnings: string[] } {
  const list = checkShape(
    file,
    z.object({ [key]: z.array(z.unknown()) }),
    value,
  )[key];
  const read = list.map(item => schema.safeParse(item));
  const problems = read.flatMap(({ error }, at) =>
    error
      ? `${file} cannot be read at ${z.core.toDotPath([
          key,
          at,
          ...error.issues[0].path,
        ])}: ${error.issues[0].message}.`
      : [],
  );
  const rows = read.flatMap(({ data }) => data ?? []);
  if (rows.length === 0 && problems.length > 0)
    throw new InputError(problems[0]);
  return {
    rows,
    warnings:
      list.length > 0
        ? problems.map(problem => `${problem} That entry is left out.`)
        : [`${file} lists no ${key}.`],
  };
}

function readManifest(root: Located): Partial<AsyncFacts> {
  const { rows, warnings } = rowsOf(root, 'dependencies', dependencySchema);
  const dependencies = rows.map(row => ({
    producer: row.producer,
    consumer: row.consumer,
    channel: row.channel ?? undefined,
    topic: row.topic ?? row.queue ?? row.subject ?? undefined,
  }));
  return { dependencies, warnings };
}

function readKafkaTopics(root: Located): Partial<AsyncFacts> {
  const { rows, warnings } = rowsOf(root, 'topics', topicSchema);
  const uses = rows.flatMap(topic =>
    (['producer', 'producers', 'consumer', 'consumers'] as const).flatMap(
      role =>
        (topic[role] ?? []).map(service => ({
          service,
          sends: role.startsWith('producer'),
          topic: topic.name,
          channel: 'kafka',
        })),
    ),
  );
  return { uses, warnings };
}

/** Undefined for a document in a folder that is of none of the kinds. */
function readDocument(
  root: Located & AsyncDocument,
  references: References,
  { publish }: AsyncOptions,
): Partial<AsyncFacts> | undefined {
  const { value, service, optional } = root;
  if (value instanceof Error) {
    if (optional && !MENTION.test(root.text)) return undefined;
    throw value;
  }
  if (value.asyncapi)
    return readAsyncApi(root, references, { service, publish });
  if (value.topics) return readKafkaTopics(root);
  // A package.json has dependencies too.
  if (optional ? Array.isArray(value.dependencies) : value.dependencies)
    return readManifest(root);
  if (optional) return undefined;
  throw new InputError(
    `${root.name} cannot be read: it has none of the keys "asyncapi", "topics" and "dependencies". Give ${KINDS}.`,
  );
}

/** What documents say, as plain JSON. They may refer to each other, and no others. */
export function readAsyncFacts(
  documents: AsyncDocument[],
  options: AsyncOptions = {},
): AsyncFacts {
  const roots = documents.flatMap(document => {
    const values = parseEachDocument(document.name, document.text);
    return (values.length > 0 ? values : [{}]).map(value => ({
      ...document,
      ...locate(document.name, value),
    }));
  });
  const references = new References(roots);
  const refusals: Error[] = [];
  const read = roots.flatMap(root => {
    try {
      return readDocument(root, references, options) ?? [];
    } catch (error) {
      if (!root.optional) throw error;
      refusals.push(error as Error);
      return [];
    }
  });
  if (read.length === 0)
    throw (
      refusals[0] ??
      new InputError(`None of the files is ${KINDS}. Check the path.`)
    );
  return {
    uses: read.flatMap(facts => facts.uses ?? []),
    dependencies: read.flatMap(facts => facts.dependencies ?? []),
    warnings: [
      ...refusals.map(({ message }) => `${message} It is left out.`),
      ...read.flatMap(facts => facts.warnings ?? []),
    ],
  };
}
