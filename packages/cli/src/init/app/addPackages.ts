import { join } from 'node:path';
import { Changes } from '../files/Changes';
import { insertLines } from '../files/insertLines';
import { Release } from './findRelease';
import { App, readJson, seenFrom } from './readApp';

const VENDOR = 'vendor/faultline';
const tarballOf = (name: string): string => `${VENDOR}/${name}.tgz`;

/** Yarn sorts dependencies, and would otherwise do so unseen. */
function setEntries(
  changes: Changes,
  path: string,
  field: 'dependencies' | 'resolutions',
  wanted: [name: string, range: string][],
): void {
  const manifest = readJson(changes, path);
  if (wanted.every(([name, range]) => manifest[field]?.[name] === range))
    return;
  const entries = Object.entries({
    ...manifest[field],
    ...Object.fromEntries(wanted),
  });
  if (field === 'dependencies') entries.sort(([a], [b]) => (a < b ? -1 : 1));
  manifest[field] = Object.fromEntries(entries);
  const indent = /^[ \t]+/m.exec(changes.read(path)!)?.[0] ?? 2;
  changes.write(path, `${JSON.stringify(manifest, null, indent)}\n`);
}

export function addDependencies(
  changes: Changes,
  folder: string,
  names: string[],
): void {
  setEntries(
    changes,
    `${folder}/package.json`,
    'dependencies',
    names.map(name => [
      `@faultline/${name}`,
      `file:${seenFrom(folder, tarballOf(name))}`,
    ]),
  );
}

/** The image installs the packages again. */
function addToImage(changes: Changes, { backend }: App): void {
  const line = 'COPY --chown=node:node vendor ./vendor';
  for (const path of [`${backend}/Dockerfile`, 'Dockerfile']) {
    const text = changes.read(path);
    if (!text || /^COPY .*\bvendor\b/m.test(text)) continue;
    const isOneStage = text.match(/^FROM /gim)?.length === 1;
    const edited =
      isOneStage && insertLines(text, /^RUN tar xzf skeleton/m, [line]);
    if (edited) changes.write(path, edited);
    else
      changes.leftToDo.push(
        `In ${path}, put "${line}" before each Yarn install.`,
      );
  }
}

/** The tarballs depend on each other by name. Without a resolution, Yarn would ask the public registry, where that name is not ours. */
export function addPackages(
  changes: Changes,
  app: App,
  release: Release,
): void {
  for (const name of release.packages)
    changes.copy(join(release.folder, `${name}.tgz`), tarballOf(name));
  setEntries(
    changes,
    'package.json',
    'resolutions',
    release.packages.map(name => [
      `@faultline/${name}`,
      `file:./${tarballOf(name)}`,
    ]),
  );
  addToImage(changes, app);
}
