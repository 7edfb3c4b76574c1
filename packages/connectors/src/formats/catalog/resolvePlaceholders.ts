import { dirname, resolve } from 'node:path';
import { readTextFile } from '../../files/text';
import { parseYaml } from '../../files/yaml';

const PLACEHOLDER = /^\$(text|json|yaml|asyncapi|openapi)$/;
/** No field that the topology reads lies deeper. */
const MAX_DEPTH = 3;

export const REMOTE = /^\w+:\/\//;

/** Of the fields that the topology reads, those that may be a placeholder or hold one. */
const READ =
  /^(spec|metadata)(\.(title|tags|annotations|type|owner|system|dependsOn|dependencyOf|providesApis|consumesApis)(\.|$)|$)/;

/**
 * An entity with the local files in place that its placeholders name, as the catalog would have it.
 * A placeholder that cannot be read is left out, with a clause in `problems`.
 */
export async function resolvePlaceholders(
  path: string,
  entity: any,
  problems: string[],
): Promise<any> {
  const isRead = (field: string): boolean =>
    READ.test(field) ||
    (field === 'spec.definition' && entity.spec?.type === 'asyncapi');

  async function load(
    field: string,
    key: string,
    source: string,
  ): Promise<unknown> {
    try {
      if (REMOTE.test(source)) throw new Error(`${source} is not fetched.`);
      const file = resolve(dirname(path), source);
      const text = await readTextFile(file);
      return key === '$text' || field === 'spec.definition'
        ? text
        : parseYaml(file, text)[0];
    } catch (error) {
      const cause = (error as Error).message.replace(/\.$/, '');
      problems.push(`${field} is left out. ${cause}`);
      return undefined;
    }
  }

  async function visit(value: any, keys: string[]): Promise<unknown> {
    const field = keys.join('.');
    if (!value || typeof value !== 'object' || keys.length > MAX_DEPTH)
      return value;
    if (keys.length > 0 && !isRead(field)) return value;
    const entries = Object.entries(value);
    if (entries.length === 1 && PLACEHOLDER.test(entries[0][0]))
      return load(field, entries[0][0], String(entries[0][1]));
    const resolved: [string, unknown][] = [];
    for (const [key, member] of entries) {
      const found = await visit(member, [...keys, key]);
      if (found !== undefined) resolved.push([key, found]);
    }
    return Array.isArray(value)
      ? resolved.map(([, member]) => member)
      : Object.fromEntries(resolved);
  }

  return visit(entity, []);
}
