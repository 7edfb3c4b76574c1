import { PlannedRequest } from '@faultline/plugin-chaos-common';
import { readFile, stat } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { z } from 'zod';

/** With the rest of the load's plan, it must fit into a Kubernetes Secret. */
const MAX_BYTES = 512 * 1024;

// These would let a script's settings redirect k6's output or its traffic.
const variableSchema = z
  .string()
  .regex(/^(?!K6_|(https?|all|no)_proxy$|PATH$|HOME$)[a-z_]\w*$/i, 'is reserved, or no variable name');

/** The team's k6 scripts by name. A script is code, so only the backend's configuration can add one. */
export const k6ScriptsSchema = z.record(
  z.string(),
  z.strictObject({
    path: z.string(),
    /** The files that it imports or opens, from its own folder. */
    include: z.array(z.string()).max(100).default([]),
    services: z.array(z.string()),
    env: z.record(variableSchema, z.string()).default({}),
    urlVariable: variableSchema.default('BASE_URL'),
    users: z.int().min(1).max(1000).default(100),
  }),
);

export type K6Scripts = Record<
  string,
  Omit<NonNullable<PlannedRequest['script']>, 'writes'> & { services: string[] }
>;

async function readFiles(main: string, include: string[]): Promise<[string, string][]> {
  const paths = [resolve(main), ...include.map(each => resolve(dirname(main), each))];
  let root = dirname(paths[0]);
  const isOutside = (path: string): boolean => relative(root, path).startsWith('..');
  while (root !== dirname(root) && paths.some(isOutside)) root = dirname(root);
  const sizes = await Promise.all(paths.map(path => stat(path)));
  if (sizes.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
    throw new Error('its files are over 512 KiB long.');
  return Promise.all(
    paths.map(async path => [relative(root, path), await readFile(path, 'utf8')]),
  );
}

/** Reads each script once, so that what runs is what was there when the backend started. */
export async function readK6Scripts(
  scripts: z.infer<typeof k6ScriptsSchema>,
): Promise<K6Scripts> {
  const read: K6Scripts = {};
  for (const [name, { path, include, ...rest }] of Object.entries(scripts)) {
    const files = await readFiles(path, include).catch(({ message }) => {
      throw new Error(`Invalid configuration at chaos.k6Scripts.${name}: ${message}`);
    });
    read[name] = { ...rest, files };
  }
  return read;
}
