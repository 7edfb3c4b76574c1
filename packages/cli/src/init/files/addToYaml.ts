import { isDeepStrictEqual } from 'node:util';
import {
  Document,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  Node,
  Pair,
  parseDocument,
  stringify,
} from 'yaml';

export type YamlPath = string[];

const STYLE = { lineWidth: 0, singleQuote: true, aliasDuplicateObjects: false };

export const toYaml = (value: unknown): string => stringify(value, STYLE);

const nested = (path: YamlPath, value: unknown): unknown =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value);

const columnOf = (text: string, offset: number): number =>
  offset - text.lastIndexOf('\n', offset - 1) - 1;

/** Where its last value ends, before any comment that follows. */
function endOf(node: Node): number {
  if (!isCollection(node) || node.flow) return node.range![1];
  const last = node.items.at(-1);
  return endOf(
    (isMap(node) ? (last as Pair).value ?? (last as Pair).key : last) as Node,
  );
}

function insertAfter(
  text: string,
  node: Node,
  column: number,
  value: unknown,
): string {
  const at = text.indexOf('\n', endOf(node) - 1) + 1;
  const lines = toYaml(value).replace(/^(?=.)/gm, ' '.repeat(column));
  return text.slice(0, at) + lines + text.slice(at);
}

/** Adds lines, and touches no others. Undefined where the place is not in block style. */
function splice(
  text: string,
  path: YamlPath,
  value: unknown,
): string | undefined {
  let node = parseDocument(text).contents as Node | null;
  if (!isMap(node) || !node.has(path[0]))
    return `${text}${text.trim() && '\n'}${toYaml(nested(path, value))}`;
  for (const [depth, name] of path.entries()) {
    if (!isMap(node) || node.flow) return undefined;
    const column = columnOf(text, node.range![0]);
    const pair: Pair<Node, Node> | undefined = (
      node.items as Pair<Node, Node>[]
    ).find(({ key }) => isScalar(key) && key.value === name);
    if (!pair)
      return insertAfter(text, node, column, nested(path.slice(depth), value));
    node = pair.value;
    if (isScalar(node) && node.source === '')
      return insertAfter(
        text,
        pair.key,
        column + 2,
        nested(path.slice(depth + 1), value),
      );
  }
  return isSeq(node) && !node.flow
    ? insertAfter(text, node, columnOf(text, node.range![0]), value)
    : undefined;
}

function add(document: Document, path: YamlPath, value: unknown): void {
  for (const depth of path.keys()) {
    const place = path.slice(0, depth + 1);
    if ((document.getIn(place) ?? null) !== null) continue;
    const rest = nested(path.slice(depth + 1), value);
    document.setIn(place, document.createNode(rest));
    return;
  }
  for (const item of value as unknown[])
    document.addIn(path, document.createNode(item));
}

/** Sets a key that is missing or empty, or adds the items of a list to the list that is there. Comments and layout stay. */
export function addToYaml(
  source: string,
  path: YamlPath,
  value: unknown,
): string {
  const text = source.replace(/([^\n])$/, '$1\n');
  const document: Document = parseDocument(text);
  if (!isMap(document.contents)) document.contents = document.createNode({});
  add(document, path, value);
  const spliced = splice(text, path, value);
  const reread = spliced === undefined ? undefined : parseDocument(spliced);
  return reread?.errors.length === 0 &&
    isDeepStrictEqual(reread.toJS(), document.toJS())
    ? spliced!
    : document.toString(STYLE);
}
