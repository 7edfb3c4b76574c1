import { InputError } from '@backstage/errors';
import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { fileError } from './listFiles';

export const YAML_FILE = /\.(ya?ml|json)$/i;
const LARGE_LENGTH = 20_000;
const MAX_BYTES = 16 * 2 ** 20;
/** Inline, since a file of its own would not survive the package's build. */
const WORKER_SOURCE = `
  const { parentPort, workerData } = require('node:worker_threads');
  const documents = require(workerData.library).parseAllDocuments(workerData.text, { merge: true });
  for (const { errors } of documents) if (errors.length > 0) throw errors[0];
  parentPort.postMessage(documents.map(document => document.toJS()));`;

export async function readTextFile(path: string): Promise<string> {
  try {
    if ((await stat(path)).size <= MAX_BYTES)
      return await readFile(path, 'utf8');
  } catch (error) {
    throw fileError(path, error as Error);
  }
  throw new InputError(
    `${path} cannot be read: it is over 16 MiB long. Check the path, or split it.`,
  );
}

const refusal = (name: string, cause: string): Error =>
  new InputError(`${name} cannot be read: ${cause}.`);

function invalid(name: string, error: unknown): Error {
  const cause = (error as Error).message.split('\n')[0].replace(/:$/, '');
  if (cause.startsWith('Excessive alias count'))
    return refusal(
      name,
      'it repeats an anchor over 100 times. Write the aliases out, or save it as JSON',
    );
  return refusal(
    name,
    `it is not valid YAML or JSON, or is cut off (${cause})`,
  );
}

function checkText(name: string, text: string): void {
  if (text.includes('\0'))
    throw refusal(name, 'it is not UTF-8 text. Save it as UTF-8, uncompressed');
  if (text.length > MAX_BYTES)
    throw refusal(name, 'it is over 16 MiB long. Split it');
}

const looksLikeJson = (text: string): boolean => /^\s*\{\s*"/.test(text);
const withNewlines = (text: string): string => text.replace(/\r\n?/g, '\n');

/** The documents of a YAML or JSON text, less the empty ones. */
export function parseYaml(name: string, text: string): unknown[] {
  checkText(name, text);
  try {
    // JSON is YAML, but its own parser is a hundred times faster.
    if (text.length > LARGE_LENGTH && looksLikeJson(text))
      return [JSON.parse(text.trim())];
    return parseAllDocuments(withNewlines(text), { merge: true })
      .map(document => {
        if (document.errors.length > 0) throw document.errors[0];
        return document.toJS();
      })
      .filter(document => document !== null);
  } catch (error) {
    throw invalid(name, error);
  }
}

/** As `parseYaml`, for a server: large YAML takes seconds, so it gets a thread of its own. */
export async function parseYamlAside(
  name: string,
  text: string,
): Promise<unknown[]> {
  if (text.length <= LARGE_LENGTH || looksLikeJson(text))
    return parseYaml(name, text);
  checkText(name, text);
  const library = createRequire(__filename).resolve('yaml');
  const worker = new Worker(WORKER_SOURCE, {
    eval: true,
    execArgv: [],
    workerData: { library, text: withNewlines(text) },
  });
  try {
    const [documents] = await once(worker, 'message');
    return (documents as unknown[]).filter(document => document !== null);
  } catch (error) {
    throw invalid(name, error);
  }
}

/** The document in the schema's shape, or an error that names the first wrong field. */
export function checkShape<T>(
  name: string,
  schema: z.ZodType<T>,
  document: unknown,
): T {
  const { data, error } = schema.safeParse(document);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const field = z.core.toDotPath(path) || 'its top level';
  throw new InputError(`${name} cannot be read at ${field}: ${message}.`);
}
