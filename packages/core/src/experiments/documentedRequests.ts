import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { toRequests } from './suggestRequests';

interface Examples {
  example?: unknown;
  'x-example'?: unknown;
  examples?: unknown[] | Record<string, { value?: unknown } | null>;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  items?: Examples;
  allOf?: Examples[];
}

interface Parameter extends Examples {
  name?: string;
  in?: string;
  required?: boolean;
  schema?: Examples;
}

interface Server {
  url?: string;
  variables?: Record<string, Examples | undefined>;
}

interface Operation {
  parameters?: Parameter[];
  servers?: Server[];
  tags?: string[];
}

interface Document {
  paths?: Record<string, (Operation & { get?: Operation }) | null>;
  basePath?: string;
  servers?: Server[];
}

/** Also ends a circle of references. */
const MAX_DEPTH = 10;

/** What a chain of `$ref`s within the document leads to, or else the value itself. Nothing is fetched. */
function resolve<T>(document: Document, value: T, depth = 0): T | undefined {
  const ref = (value as { $ref?: unknown } | undefined)?.$ref;
  if (typeof ref !== 'string') return value;
  if (!ref.startsWith('#/') || depth > MAX_DEPTH) return undefined;
  const target = ref
    .slice(2)
    .split('/')
    .map(key => key.replace(/(%[0-7][\da-f])+/gi, decodeURIComponent))
    .map(key => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<any>((parent, key) => parent?.[key], document);
  return resolve(document, target, depth + 1);
}

function exampleIn(
  document: Document,
  owner: Parameter | undefined,
  depth = 0,
): unknown {
  const found = resolve(document, owner);
  if (!found || depth > MAX_DEPTH) return undefined;
  const { examples, schema, items, allOf } = found;
  const listed = Array.isArray(examples)
    ? examples[0]
    : resolve(document, Object.values(examples ?? {})[0])?.value;
  return (
    found.example ??
    found['x-example'] ??
    listed ??
    found.default ??
    found.const ??
    found.enum?.[0] ??
    exampleIn(document, schema ?? items ?? allOf?.[0], depth + 1)
  );
}

function basePathOf(document: Document, server: Server = {}): string {
  const url = (server.url ?? document.basePath ?? '').replace(
    /\{([^}]*)\}/g,
    (variable, name) =>
      String(exampleIn(document, server.variables?.[name]) ?? variable),
  );
  // Only the path matters, and the host may be a variable without a default.
  const path = url.replace(/^([^/]*\/\/[^/]*|\{[^}]*\})/, '');
  return `/${path}`.replace(/^[./]*\//, '/').replace(/\/$/, '');
}

/** The path with examples for its required parameters, or undefined if one has none. */
function fillIn(
  document: Document,
  template: string,
  listed: Parameter[],
): string | undefined {
  const parameters = listed.map(item => resolve(document, item));
  if (!parameters.every(each => each !== undefined)) return undefined;
  let path = template;
  const query = new URLSearchParams();
  // An operation's parameter replaces its path's.
  const distinct = new Map(
    parameters.map(each => [`${each.in} ${each.name}`, each]),
  );
  for (const parameter of distinct.values()) {
    const { name = '', required } = parameter;
    const place =
      parameter.in !== 'query' && template.includes(`{${name}}`)
        ? 'path'
        : parameter.in;
    if (!required && place !== 'path') continue;
    const values = [exampleIn(document, parameter) ?? {}].flat();
    const isPlain = values.every(value => typeof value !== 'object');
    if (!isPlain || (place !== 'path' && place !== 'query')) return undefined;
    if (place === 'query')
      values.forEach(value => query.append(name, String(value)));
    else path = path.replaceAll(`{${name}}`, encodeURIComponent(values.join()));
  }
  if (path.includes('{')) return undefined;
  return query.size > 0 ? `${path}?${query}` : path;
}

/** The GET operations of a parsed OpenAPI document that can be called as documented, by subject. Throws if it cannot be read. */
export function documentedRequests(
  service: string,
  definition: unknown,
): WorkloadRequest[][] {
  const document = definition as Document;
  if (!document?.paths)
    throw new Error('it has no paths. Give an OpenAPI or Swagger document.');
  const operations = Object.entries(document.paths).flatMap(
    ([template, linked]) => {
      const item = resolve(document, linked);
      if (!item?.get) return [];
      const { get } = item;
      const [server] = get.servers ?? item.servers ?? document.servers ?? [];
      const path = fillIn(document, basePathOf(document, server) + template, [
        ...(item.parameters ?? []),
        ...(get.parameters ?? []),
      ]);
      return { subject: get.tags?.[0] ?? template.split('/')[1], path };
    },
  );
  return [...Map.groupBy(operations, ({ subject }) => subject).values()].map(
    subject => toRequests(subject.map(({ path }) => ({ service, path }))),
  );
}

/** The first of each group, then the second of each, and so on. */
export function takeInTurns<T>(groups: T[][], count: number): T[] {
  return groups
    .flatMap(group => group.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ item }) => item);
}
