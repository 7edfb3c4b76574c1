import { isDeepStrictEqual } from 'node:util';
import {
  Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  Node,
  Pair,
  parseDocument,
  stringify,
  YAMLMap,
  YAMLSeq,
} from 'yaml';

export type YamlPath = string[];

const STYLE = { lineWidth: 0, singleQuote: true, aliasDuplicateObjects: false };

export const toYaml = (value: unknown): string => stringify(value, STYLE);

const nested = (path: YamlPath, value: unknown): unknown =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value);

const columnOf = (text: string, offset: number): number =>
  offset - text.lastIndexOf('\n', offset - 1) - 1;

function lastOf(node: YAMLMap | YAMLSeq): Node | undefined {
  const last = node.items.at(-1);
  return (isPair(last) ? last.value ?? last.key : last) as Node | undefined;
}

/** Where its last value ends, before any comment that follows. */
function endOf(node: Node): number {
  if (!isCollection(node) || node.flow) return node.range![1];
  return endOf(lastOf(node)!);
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

/** Adds the entries of `value` after the collection's last. */
function append(text: string, node: YAMLMap | YAMLSeq, value: unknown): string {
  if (!node.flow)
    return insertAfter(text, node, columnOf(text, node.range![0]), value);
  const entries = stringify(value, { ...STYLE, collectionStyle: 'flow' })
    .trim()
    .slice(1, -1)
    .trim();
  const last = lastOf(node);
  const at = last ? endOf(last) : node.range![0] + 1;
  return `${text.slice(0, at)}${last ? ', ' : ''}${entries}${text.slice(at)}`;
}

/** Adds text, and changes none. Undefined where the place holds something else, such as an alias. */
function splice(
  text: string,
  path: YamlPath,
  value: unknown,
): string | undefined {
  let node = parseDocument(text).contents as Node | null;
  if (!isMap(node) || !(node.flow || node.has(path[0])))
    return `${text}${text.trim() && '\n'}${toYaml(nested(path, value))}`;
  for (const [depth, name] of path.entries()) {
    if (!isMap(node)) return undefined;
    const column = columnOf(text, node.range![0]);
    const pair: Pair<Node, Node> | undefined = (
      node.items as Pair<Node, Node>[]
    ).find(({ key }) => isScalar(key) && key.value === name);
    if (!pair) return append(text, node, nested(path.slice(depth), value));
    node = pair.value;
    if (isScalar(node) && node.source === '')
      return insertAfter(
        text,
        pair.key,
        column + 2,
        nested(path.slice(depth + 1), value),
      );
  }
  return isSeq(node) ? append(text, node, value) : undefined;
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

/** Sets a key that is missing or empty, or adds the items of a list to the list that is there. Throws unless comments and layout can stay. */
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
  if (
    reread?.errors.length !== 0 ||
    !isDeepStrictEqual(reread.toJS(), document.toJS())
  )
    throw new Error(`${path.join('.')} is not written out in place.`);
  return spliced!;
}
