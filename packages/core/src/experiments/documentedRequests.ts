import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { toRequests } from './suggestRequests';

interface Examples {
  example?: unknown;
  examples?: unknown[] | Record<string, { value?: unknown } | null>;
  default?: unknown;
  enum?: unknown[];
}

interface Parameter extends Examples {
  name?: string;
  in?: string;
  required?: boolean;
  schema?: Examples;
}

interface Document {
  paths?: Record<
    string,
    {
      parameters?: Parameter[];
      get?: { parameters?: Parameter[]; tags?: string[] };
    } | null
  >;
  basePath?: string;
  servers?: { url?: string }[];
}

/** What a `$ref` within the document points to, or else the value itself. Nothing is fetched. */
function resolve<T>(document: Document, value: T): T | undefined {
  const ref = (value as { $ref?: string } | undefined)?.$ref;
  if (ref === undefined) return value;
  if (!ref.startsWith('#/')) return undefined;
  return ref
    .slice(2)
    .split('/')
    .map(key => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<any>((parent, key) => parent?.[key], document);
}

function exampleIn({
  example,
  examples = [],
  ...rest
}: Examples = {}): unknown {
  const first = Array.isArray(examples)
    ? examples[0]
    : Object.values(examples)[0]?.value;
  return example ?? first ?? rest.default ?? rest.enum?.[0];
}

/** The path with examples for its required parameters, or undefined if one has none. */
function fillIn(
  document: Document,
  template: string,
  parameters: Parameter[],
): string | undefined {
  let path = template;
  const query = new URLSearchParams();
  for (const parameter of parameters.map(item => resolve(document, item))) {
    if (!parameter) return undefined;
    const { name = '', in: place, required, schema } = parameter;
    if (!required) continue;
    const value = exampleIn(parameter) ?? exampleIn(resolve(document, schema));
    if (value === undefined || (place !== 'path' && place !== 'query'))
      return undefined;
    if (place === 'query') query.set(name, String(value));
    else path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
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
  const base =
    URL.parse(
      document.servers?.[0]?.url ?? document.basePath ?? '/',
      'http://service',
    )?.pathname ?? '/';
  const subjects = Map.groupBy(
    Object.entries(document.paths ?? {}),
    ([template, item]) => item?.get?.tags?.[0] ?? template.split('/')[1],
  );
  return [...subjects.values()].map(operations =>
    toRequests(
      operations.map(([template, item]) => ({
        service,
        path:
          item?.get &&
          fillIn(document, base.replace(/\/$/, '') + template, [
            ...(item.parameters ?? []),
            ...(item.get.parameters ?? []),
          ]),
      })),
    ),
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
