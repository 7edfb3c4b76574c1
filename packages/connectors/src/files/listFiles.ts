import { InputError } from '@backstage/errors';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

export function fileError(path: string, error: NodeJS.ErrnoException): Error {
  const cause =
    error.code === 'ENOENT'
      ? 'there is no such file or folder. Check the path'
      : `${error.code}. Check the path and its permissions`;
  return new InputError(`${path} cannot be read: ${cause}.`);
}

async function walk(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$)/.test(entry.name)) continue;
    if (entry.isDirectory()) files.push(...(await walk(path)));
    else files.push(path);
  }
  return files;
}

/** The files named, and those with a matching name in the folders named. `named` is false for the latter. */
export async function listFiles(
  paths: string[],
  names: RegExp,
  onOther?: (path: string) => void,
): Promise<{ path: string; named: boolean }[]> {
  const files = new Map<string, boolean>();
  for (const path of paths) {
    let found: string[] | undefined;
    try {
      if ((await stat(path)).isDirectory()) found = await walk(path);
    } catch (error) {
      throw fileError(path, error as Error);
    }
    for (const file of found ?? []) if (!names.test(file)) onOther?.(file);
    found = found?.filter(file => names.test(file));
    if (found?.length === 0)
      throw new InputError(
        `The folder ${path} holds no file of this kind. Check the path.`,
      );
    for (const file of found?.sort() ?? [path])
      files.set(file, files.get(file) || !found);
  }
  return [...files].map(([path, named]) => ({ path, named }));
}
