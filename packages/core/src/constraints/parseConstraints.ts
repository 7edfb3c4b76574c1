import { parseDocument } from 'yaml';
import { ZodError } from 'zod';
import { Constraints, constraintsSchema } from './constraintsSchema';

const MAX_CHARACTERS = 1_000_000;

/** Every issue with the path of its field, on one line. */
export function describeIssues(error: ZodError): string {
  return error.issues
    .map(({ path, message }) =>
      path.length > 0 ? `${path.join('.')}: ${message}` : message,
    )
    .join('; ');
}

function readYaml(text: string): unknown {
  if (text.includes('\0'))
    throw new Error('The document is not UTF-8 text. Save it as UTF-8.');
  const document = parseDocument(text, { merge: true });
  const [error] = document.errors;
  if (!error) return document.toJS();
  const cause =
    error.code === 'MULTIPLE_DOCS'
      ? 'it holds more than one document'
      : error.message.split('\n')[0].replace(/:$/, '');
  throw new Error(
    `The document is not valid YAML or JSON, or is cut off: ${cause}.`,
  );
}

/** Reads a constraints document in YAML or JSON. An error names each wrong field. */
export function parseConstraints(text: string): Constraints {
  if (text.length > MAX_CHARACTERS)
    throw new Error('The document is larger than 1 MB.');
  const document = readYaml(text);
  // An empty file is more likely a failed copy than a wish for the defaults.
  if (document === null)
    throw new Error(
      'The document is empty. Write {} for the default constraints.',
    );
  const result = constraintsSchema.safeParse(document);
  if (!result.success) throw new Error(describeIssues(result.error));
  return result.data;
}
