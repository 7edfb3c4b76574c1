import { InputError } from '@backstage/errors';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { MAX_TEXT_BYTES } from './text';

export const YAML_FILE = /\.(ya?ml|json)$/i;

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
    `it is not valid YAML or JSON in UTF-8, or is cut off (${cause})`,
  );
}

/** The documents of a YAML or JSON text, less the empty ones. One that cannot be read is an error in its place. */
export function parseEachDocument(name: string, text: string): unknown[] {
  if (text.length > MAX_TEXT_BYTES)
    return [refusal(name, 'it is over 16 MiB long. Split it')];
  try {
    // JSON is YAML, but its own parser is a hundred times faster.
    return [JSON.parse(text)].filter(document => document !== null);
  } catch {
    return parseAllDocuments(text, { merge: true, logLevel: 'error' })
      .map(document => {
        try {
          if (document.errors.length > 0) throw document.errors[0];
          return document.toJS();
        } catch (error) {
          return invalid(name, error);
        }
      })
      .filter(document => document !== null);
  }
}

/** Like `parseEachDocument`, but throws the first error. */
export function parseYaml(name: string, text: string): unknown[] {
  const documents = parseEachDocument(name, text);
  const error = documents.find(document => document instanceof Error);
  if (error) throw error;
  return documents;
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
