import { isOutcomeLabel } from './labelNames';
import { Labels } from '../Matcher';

export interface Selector {
  metric?: string;
  /** As PromQL, without those on an outcome. */
  matchers: string[];
  /** The labels that it fixes. */
  equal: Labels;
}

/** One alternative of a query: which series its results are about, and which of their labels they keep. */
export interface Outline {
  selectors: Selector[];
  /** Absent where all are kept. */
  kept?: string[];
  dropped: string[];
  /** Labels whose values come from somewhere else. */
  rewritten: string[];
}

/** A token, or what stands between two parentheses. */
type Node = string | Node[];

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/.source;
const TOKEN = new RegExp(
  `${STRING}|#.*|\\{(?:${STRING}|[^}"'\`])*\\}|\\[[^\\]]*\\]|[\\d.]+e[+-]\\d+|[\\w:.]+|[=!<>]=|\\S`,
  'g',
);
const MATCHER = new RegExp(
  `(?:(\\w+|${STRING})\\s*(=~|!~|!=|=)\\s*)?(${STRING})`,
  'g',
);
/** From the loosest to the tightest. */
const OPERATORS = [
  ['or'],
  ['and', 'unless'],
  ['==', '!=', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%', 'atan2'],
  ['^'],
];
const AGGREGATION =
  /^(sum|min|max|avg|group|stddev|stdvar|count|count_values|quantile)$/i;

function nest(query: string): Node[] {
  const open: Node[][] = [[]];
  for (const [token] of query.matchAll(TOKEN)) {
    if (token === '(') {
      const group: Node[] = [];
      open.at(-1)!.push(group);
      open.push(group);
    } else if (token === ')') open.length = Math.max(1, open.length - 1);
    else if (!/^[#[]/.test(token)) open.at(-1)!.push(token);
  }
  return open[0];
}

function wordOf(node: Node | undefined): string {
  return typeof node === 'string' ? node.toLowerCase() : '';
}

function unquote(text: string): string {
  return /^["'`]/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;
}

function split(nodes: Node[]): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) {
    if (node === ',') parts.push([]);
    else parts.at(-1)!.push(node);
  }
  return parts;
}

/** Takes a word such as `by` out of the nodes, with the list after it. Gives undefined if it is not there. */
function takeList(nodes: Node[], word: string): string[] | undefined {
  const at = nodes.findIndex(node => wordOf(node) === word);
  if (at < 0) return undefined;
  const [, list = []] = nodes.splice(at, Array.isArray(nodes[at + 1]) ? 2 : 1);
  return [list]
    .flat()
    .filter(name => name !== ',')
    .map(name => unquote(String(name)));
}

function narrow(
  outline: Outline,
  kept?: string[],
  dropped: string[] = [],
): Outline {
  const stays = (name: string): boolean =>
    !dropped.includes(name) && (kept?.includes(name) ?? true);
  return {
    ...outline,
    kept: (outline.kept ?? kept)?.filter(stays),
    dropped: [...outline.dropped, ...dropped],
    rewritten: outline.rewritten.filter(stays),
  };
}

function rewrite(outline: Outline, names: string[]): Outline {
  return {
    ...outline,
    dropped: [...outline.dropped, ...names],
    rewritten: [...outline.rewritten, ...names],
  };
}

function selectorOf(name: string | undefined, braces: string): Selector {
  const selector: Selector = { metric: name, matchers: [], equal: {} };
  if (name) selector.matchers.push(`__name__="${name}"`);
  for (const [
    text,
    quoted = '__name__',
    operator = '=',
    value,
  ] of braces.matchAll(MATCHER)) {
    const label = unquote(quoted);
    if (label === '__name__' && operator === '=')
      selector.metric = unquote(value);
    else if (selector.metric && isOutcomeLabel(label)) continue;
    else if (operator === '=') selector.equal[label] = unquote(value);
    selector.matchers.push(text);
  }
  return selector;
}

function outlineOperation(nodes: Node[], at: number): Outline[] {
  const operator = wordOf(nodes[at]);
  const rest = nodes.slice(at + 1);
  const take = (word: string): string[] | undefined =>
    wordOf(rest[0]) === word ? takeList(rest, word) : undefined;
  if (wordOf(rest[0]) === 'bool') rest.shift();
  const [on, ignoring, fromRight, fromLeft] = [
    'on',
    'ignoring',
    'group_left',
    'group_right',
  ].map(take);
  const [left, right] = [nodes.slice(0, at), rest].map(outlineNodes);
  if (operator === 'or') return [...left, ...right];
  // The other side of these is a condition or a lookup, and not what the result is about.
  if (operator === 'and' || operator === 'unless') return left;
  if (fromRight) return left.map(each => rewrite(each, fromRight));
  if (fromLeft) return right.map(each => rewrite(each, fromLeft));
  if (left.length === 0) return right;
  const others = right.flatMap(each => each.selectors);
  return left.map(each => ({
    ...narrow(each, on, ignoring),
    selectors: [...each.selectors, ...others],
  }));
}

function outlineCall(name: string, nodes: Node[]): Outline[] {
  const [by, without] = ['by', 'without'].map(word => takeList(nodes, word));
  const parameters = split(nodes.find(node => Array.isArray(node)) ?? []);
  const inner = parameters.flatMap(outlineNodes);
  if (name === 'scalar') return [];
  if (AGGREGATION.test(name))
    return inner.map(each =>
      narrow(each, without ? undefined : by ?? [], without),
    );
  if (name === 'histogram_quantile')
    return inner.map(each => narrow(each, undefined, ['le']));
  if (name.startsWith('absent'))
    return inner.map(each =>
      narrow(each, Object.keys(each.selectors[0].equal)),
    );
  if (name === 'label_replace' || name === 'label_join')
    return inner.map(each => rewrite(each, [unquote(String(parameters[1]))]));
  return inner;
}

function outlineNodes(nodes: Node[]): Outline[] {
  for (const level of OPERATORS) {
    const at = nodes.findLastIndex(
      (node, index) =>
        level.includes(wordOf(node)) &&
        // A sign is no operator.
        !['offset', ...OPERATORS.flat()].includes(wordOf(nodes[index - 1])),
    );
    if (at >= 0) return outlineOperation(nodes, at);
  }
  const [first = '', second] = nodes;
  if (Array.isArray(first)) return outlineNodes(first);
  if (first === '-' || first === '+') return outlineNodes(nodes.slice(1));
  if (!/^[a-z_:{]/i.test(first) || /^(inf|nan)$/i.test(first)) return [];
  if (Array.isArray(second) || ['by', 'without'].includes(wordOf(second)))
    return outlineCall(wordOf(first), nodes.slice(1));
  const braces = [first, second].find(token => token?.startsWith('{')) ?? '';
  const selector = selectorOf(first === braces ? undefined : first, braces);
  return [{ selectors: [selector], dropped: [], rewritten: [] }];
}

/** Follows labels through PromQL without running it: while all is well, a rule's query gives nothing to look at. */
export function outlineQuery(query: string): Outline[] {
  return outlineNodes(nest(query));
}

export function keeps({ kept, dropped }: Outline, label: string): boolean {
  return !dropped.includes(label) && (kept?.includes(label) ?? true);
}
