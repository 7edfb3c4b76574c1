import { InputError } from '@backstage/errors';
import { readFile, stat } from 'node:fs/promises';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { fileError } from './listFiles';

export const YAML_FILE = /\.(ya?ml|json)$/i;
const LARGE_JSON_LENGTH = 20_000;
const MAX_BYTES = 16 * 2 ** 20;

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

/** The documents of a YAML or JSON text, less the empty ones. */
export function parseYaml(name: string, text: string): unknown[] {
  const refuse = (cause: string): Error =>
    new InputError(`${name} cannot be read: ${cause}.`);
  if (text.includes('\0'))
    throw refuse('it is not UTF-8 text. Save it as UTF-8, uncompressed');
  if (text.length > MAX_BYTES) throw refuse('it is over 16 MiB long. Split it');
  try {
    // JSON is YAML, but its own parser is a hundred times faster.
    if (text.length > LARGE_JSON_LENGTH && /^\s*\{\s*"/.test(text))
      return [JSON.parse(text.trim())];
    return parseAllDocuments(text.replace(/\r\n?/g, '\n'), { merge: true })
      .map(document => {
        if (document.errors.length > 0) throw document.errors[0];
        return document.toJS();
      })
      .filter(document => document !== null);
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0].replace(/:$/, '');
    throw refuse(`it is not valid YAML or JSON, or is cut off (${cause})`);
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
