import lodash from 'lodash';
import {
  Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  Pair,
  parseAllDocuments,
  ParsedNode,
  stringify,
  ToStringOptions,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml';

const { isEqual, isObject, isPlainObject } = lodash;

type Entry = Pair<ParsedNode, ParsedNode | null>;

/** Kubernetes reads YAML 1.1, in which a bare `on` or `no` is no string. */
const WRITING: ToStringOptions & { compat: string } = {
  compat: 'yaml-1.1',
  lineWidth: 0,
};

function parse(text: string): Document.Parsed[] {
  // The check for unique keys takes quadratic time.
  return parseAllDocuments(text, {
    merge: true,
    logLevel: 'error',
    uniqueKeys: false,
  });
}

/** The value of each document, or nothing if the text is not YAML. */
export function valuesIn(text: string): unknown[] | undefined {
  try {
    const documents = parse(text.replace(/^\ufeff/, ''));
    // Aliases share their objects, and a change to one must not reach the others.
    return documents.some(({ errors }) => errors.length > 0)
      ? undefined
      : documents.map(document => JSON.parse(JSON.stringify(document.toJS())));
  } catch {
    // An alias leads nowhere or in a circle, or there are too many.
    return undefined;
  }
}

export function toYaml(value: unknown, style?: ToStringOptions): string {
  return stringify(value, {
    ...WRITING,
    aliasDuplicateObjects: false,
    ...style,
  });
}

/** Turns a document into another by replacing and inserting text, in the style that it has. */
class Splicer {
  private readonly splices: { start: number; end: number; text: string }[] = [];
  private readonly newline: string;
  private readonly style: ToStringOptions = {};

  constructor(private readonly text: string, documents: Document.Parsed[]) {
    this.newline = /\r?\n/.exec(text)?.[0] ?? '\n';
    for (const document of documents)
      visit(document, {
        Pair: (_, pair) => {
          const { key, value } = pair as Entry;
          if (!isCollection(value) || value.flow) return;
          const step = this.columnOf(value) - this.columnOf(key);
          if (isSeq(value)) this.style.indentSeq ??= step > 0;
          else this.style.indent ??= step;
        },
      });
  }

  result(): string {
    // The sort is stable, so at one place an inner collection's lines come before an outer one's.
    return this.splices
      .sort((a, b) => a.start - b.start)
      .reduceRight(
        (text, splice) =>
          text.slice(0, splice.start) + splice.text + text.slice(splice.end),
        this.text,
      );
  }

  /** `entry` is the pair of a block map whose value the node is. */
  change(
    node: ParsedNode,
    before: unknown,
    after: unknown,
    entry?: Entry,
  ): void {
    if (isEqual(before, after)) return;
    if (entry && isObject(after) && lodash.isEmpty(before))
      this.fill(entry, after);
    else if (isMap(node) && isPlainObject(after))
      this.changeMap(node, Object(before), Object(after), entry);
    else if (isSeq(node) && Array.isArray(after))
      this.changeSequence(node, before as unknown[], after);
    else if (isScalar(node) && node.type === 'BLOCK_LITERAL')
      this.changeLines(node, String(before), String(after));
    else {
      const [start, end] = node.range;
      this.replace(start, end, this.inline(after, start, end));
    }
  }

  append(value: unknown, asDocument: boolean): void {
    const { length } = this.text;
    const lines = `${asDocument ? '---\n' : ''}${toYaml(value, this.style)}`;
    const isOpen = length > 0 && !this.text.endsWith('\n');
    this.replace(length, length, `${isOpen ? '\n' : ''}${lines}`);
  }

  private changeMap(
    map: YAMLMap.Parsed,
    before: Record<string, unknown>,
    after: Record<string, unknown>,
    entry?: Entry,
  ): void {
    for (const [key, value] of Object.entries(after)) {
      const own = map.items.find(item => String(item.key) === key);
      if (own?.value)
        this.change(own.value, before[key], value, map.flow ? undefined : own);
    }
    const added = lodash.pickBy(
      after,
      (value, key) =>
        !map.items.some(item => String(item.key) === key) &&
        !isEqual(before[key], value),
    );
    if (lodash.isEmpty(added)) return;
    if (map.flow) {
      this.insertInFlow(map, map.items.length, added);
      return;
    }
    // A lone setting is easier to find above a long block than below it.
    const goesFirst =
      entry &&
      isCollection(map.items.at(-1)!.value) &&
      !Object.values(added).some(isObject);
    const at = goesFirst ? this.lineEnd(entry.key.range[1]) : this.endOf(map);
    this.insertLines(at, this.columnOf(map), added);
  }

  private changeSequence(
    sequence: YAMLSeq.Parsed,
    before: unknown[],
    after: unknown[],
  ): void {
    const { items } = sequence;
    if (after.length <= before.length) {
      after.forEach((value, index) =>
        this.change(items[index], before[index], value),
      );
      return;
    }
    const index = after.findIndex((value, at) => !isEqual(value, before[at]));
    const added = after.slice(index, index + after.length - before.length);
    if (sequence.flow) {
      this.insertInFlow(sequence, index, added);
      return;
    }
    const at =
      index > 0
        ? this.endOf(items[index - 1])
        : this.lineEnd(this.text.lastIndexOf('\n', sequence.range[0]) - 1);
    this.insertLines(at, this.columnOf(sequence), added);
  }

  /** For YAML within a string, such as an inline patch. */
  private changeLines(
    { range: [start, end] }: ParsedNode,
    before: string,
    after: string,
  ): void {
    const from = this.text.indexOf('\n', start) + 1;
    const margin = /^ *(?=\S)/m.exec(this.text.slice(from, end))?.[0] ?? '';
    const indented = (lines: string): string =>
      lines.replace(/^(?=.)/gm, margin).trimEnd();
    const old = indented(before).replaceAll('\n', this.newline);
    if (this.text.startsWith(old, from))
      this.replace(from, from + old.length, indented(after));
  }

  /** Puts a block in place of nothing, `null`, `{}` or `[]`, and keeps a comment on that line. */
  private fill({ key, value }: Entry, after: object): void {
    const [start, end] = value!.range;
    const afterColon = this.text.indexOf(':', key.range[1]) + 1;
    if (end > start) this.replace(afterColon, end, '');
    const { indent = 2, indentSeq = true } = this.style;
    const step = Array.isArray(after) && !indentSeq ? 0 : indent;
    this.insertLines(
      this.lineEnd(end > start ? end : afterColon),
      this.columnOf(key) + step,
      after,
    );
  }

  private insertInFlow(
    { items, range }: YAMLMap.Parsed | YAMLSeq.Parsed,
    index: number,
    added: object,
  ): void {
    const text = JSON.stringify(added, null, 1)
      .replace(/\n */g, ' ')
      .slice(2, -2);
    const previous = items[index - 1];
    if (!previous) {
      this.replace(
        range[0] + 1,
        range[0] + 1,
        items.length > 0 ? `${text}, ` : text,
      );
      return;
    }
    const [, end] = (
      isPair(previous) ? previous.value ?? previous.key : previous
    ).range;
    this.replace(end, end, `, ${text}`);
  }

  private inline(value: unknown, start: number, end: number): string {
    const text = isObject(value)
      ? JSON.stringify(value)
      : toYaml(value).trimEnd();
    if (end > start) return text;
    return `${this.text[start - 1] === ' ' ? '' : ' '}${text}${
      this.text[start] === '#' ? ' ' : ''
    }`;
  }

  /** `at` is the end of a line, before its break. */
  private insertLines(at: number, column: number, value: unknown): void {
    const lines = toYaml(value, this.style)
      .trimEnd()
      .replace(/^(?=.)/gm, ' '.repeat(column));
    this.replace(at, at, `\n${lines}`);
  }

  private replace(start: number, end: number, text: string): void {
    this.splices.push({
      start,
      end,
      text: text.replaceAll('\n', this.newline),
    });
  }

  private columnOf({ range: [start] }: ParsedNode): number {
    return start - (this.text.lastIndexOf('\n', start - 1) + 1);
  }

  private lineEnd(from: number): number {
    return from + this.text.slice(from).search(/\r?\n|$/);
  }

  /** The end of a node's last line. Comments below it may be about what follows. */
  private endOf(node: ParsedNode): number {
    if (isCollection(node) && !node.flow) {
      const last = node.items.at(-1)!;
      return this.endOf(isPair(last) ? last.value ?? last.key : last);
    }
    return this.lineEnd(this.text.slice(0, node.range[1]).trimEnd().length);
  }
}

/**
 * The text with one document changed to `value`, or added if there is none at `index`. Every other
 * byte stays. It gives nothing if that cannot be done, as when an anchor would carry the change further.
 */
export function rewriteDocument(
  original: string,
  index: number,
  value: unknown,
): string | undefined {
  const mark = original.startsWith('\ufeff') ? '\ufeff' : '';
  const text = original.slice(mark.length);
  const documents = parse(text);
  const values = valuesIn(text);
  if (!values) return undefined;
  const document = documents.at(index);
  // The style of the document itself counts first.
  const splicer = new Splicer(text, [...documents.slice(index), ...documents]);
  if (document && values[index] !== null)
    splicer.change(document.contents!, values[index], value);
  else splicer.append(value, !document && documents.length > 0);
  const result = splicer.result();
  values[index] = value;
  return isEqual(valuesIn(result), values) ? mark + result : undefined;
}
