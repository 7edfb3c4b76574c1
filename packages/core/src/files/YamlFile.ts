import {
  Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
} from 'yaml';
import { z } from 'zod';

const MAX_CHARACTERS = 1_000_000;
const MAX_PROBLEMS = 5;

type Problem = { path: PropertyKey[]; message: string };

/** Of a union, the problems of the one option that has the value's type. */
function problemsOf(issue: z.core.$ZodIssue): Problem[] {
  if (issue.code === 'unrecognized_keys')
    return [{ ...issue, path: [...issue.path, issue.keys[0]] }];
  if (issue.code !== 'invalid_union') return [issue];
  const fitting = issue.errors.filter(option =>
    option.every(
      ({ code, path }) => path.length > 0 || code === 'unrecognized_keys',
    ),
  );
  return fitting.length === 1
    ? fitting[0]
        .flatMap(problemsOf)
        .map(inner => ({ ...inner, path: [...issue.path, ...inner.path] }))
    : [issue];
}

/** One document that a person wrote. Its errors name the file, the line and the field, and quote no value. */
export class YamlFile<Value> {
  readonly value: Value;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(readonly name: string, text: string, schema: z.ZodType<Value>) {
    this.document = this.onlyDocumentOf(text);
    const { data, error } = schema.safeParse(this.contents(), {
      error: ({ input }) =>
        input === undefined || input === null ? 'needs a value' : undefined,
    });
    if (error)
      throw new Error(
        error.issues
          .flatMap(problemsOf)
          .slice(0, MAX_PROBLEMS)
          .map(({ path, message }) =>
            [this.placeOf(path), path.join('.'), `${message}.`]
              .filter(Boolean)
              .join(': '),
          )
          .join(' '),
      );
    this.value = data;
  }

  /** `name:line` of a field, or of the nearest one above it that is written. */
  placeOf(path: PropertyKey[]): string {
    let node: unknown = this.document.contents;
    let start = node;
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.find(item => isScalar(item.key) && item.key.value === key)
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      start = pair?.key ?? node ?? start;
    }
    return this.placeAt(isNode(start) ? start.range![0] : 0);
  }

  private placeAt(offset: number): string {
    return `${this.name}:${this.lines.linePos(offset).line}`;
  }

  private onlyDocumentOf(text: string): Document {
    if (text.length > MAX_CHARACTERS)
      throw new Error(`${this.name} is larger than 1 MB.`);
    if (text.includes('\0'))
      throw new Error(`${this.name} is not UTF-8 text. Save it as UTF-8.`);
    const all = parseAllDocuments(text.replace(/\r\n?/g, '\n'), {
      merge: true,
      prettyErrors: false,
      lineCounter: this.lines,
    });
    const [error] = all.flatMap(({ errors }) => errors);
    if (error) {
      // Its own message may quote the file.
      const cause = error.code.toLowerCase().replaceAll('_', ' ');
      const hint = text.includes('\u00a0')
        ? ' It has no-break spaces, as text from a web page does.'
        : '';
      throw new Error(
        `${this.placeAt(
          error.pos[0],
        )}: this is not valid YAML (${cause}).${hint}`,
      );
    }
    const [first, second] = all.filter(
      ({ contents }) =>
        contents && !(isScalar(contents) && contents.value === null),
    );
    if (!first) throw new Error(`${this.name} is empty.`);
    if (second)
      throw new Error(
        `${this.placeAt(
          second.range[0],
        )}: a second document starts here. Give each a file of its own.`,
      );
    return first;
  }

  private contents(): unknown {
    try {
      return this.document.toJS();
    } catch (error) {
      throw new Error(
        `${this.name} is not valid YAML (${(error as Error).message}).`,
      );
    }
  }
}
