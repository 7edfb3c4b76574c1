import { posix } from 'node:path';
import { InputError } from '@backstage/errors';
import { globSync } from 'glob';
import { Changes } from '../files/Changes';
import { YamlFiles } from '../files/YamlFiles';

const BACKSTAGE = '1.57';
/** The minor version of @backstage/backend-defaults in that release. */
const BACKEND_DEFAULTS = 19;

export interface App {
  /** The folders of its two packages. */
  backend: string;
  frontend?: string;
  /** Every package.json, which an update of Backstage rewrites. */
  manifests: string[];
  isTooOld: boolean;
}

export const TOO_OLD = `This app is older than Backstage ${BACKSTAGE}, which Faultline needs.`;

/** The files that `yarn start` reads. The second is not committed. */
export const CONFIG_FILES = ['app-config.yaml', 'app-config.local.yaml'];

export const appConfig = (changes: Changes): YamlFiles =>
  new YamlFiles(changes, CONFIG_FILES);

/** A path from the app's root, as one of its packages must give it. */
export const seenFrom = (folder: string, path: string): string =>
  posix.relative(`/${folder}`, `/${path}`);

export function readJson(changes: Changes, path: string): any {
  try {
    return JSON.parse(changes.read(path) ?? '{}') ?? {};
  } catch (error) {
    throw new InputError(`${path} is not JSON: ${(error as Error).message}`);
  }
}

function isTooOld(changes: Changes, backend: string): boolean {
  const { dependencies = {} } = readJson(changes, `${backend}/package.json`);
  const range: string = dependencies['@backstage/backend-defaults'] ?? '';
  const isBelow = (version: string, wanted: string): boolean =>
    version.localeCompare(wanted, 'en', { numeric: true }) < 0;
  if (!range)
    throw new InputError(
      `${TOO_OLD} Move ${backend} to the new backend system, and update it.`,
    );
  if (!range.startsWith('backstage:'))
    return isBelow(/\d[\d.]*/.exec(range)?.[0] ?? '1', `0.${BACKEND_DEFAULTS}`);
  if (isBelow(readJson(changes, 'backstage.json').version ?? '', BACKSTAGE))
    throw new InputError(
      `${TOO_OLD} Run "yarn backstage-cli versions:bump", and then this command again.`,
    );
  return false;
}

/** Throws unless the folder is the root of a Backstage app that can take Faultline. */
export function readApp(changes: Changes): App {
  const { workspaces = [], packageManager } = readJson(changes, 'package.json');
  const patterns: string[] = workspaces.packages ?? workspaces;
  const manifests = globSync(
    patterns.map(pattern => `${pattern}/package.json`),
    { cwd: changes.root, posix: true, ignore: '**/node_modules/**' },
  ).sort();

  function folderOf(role: string, usual: string): string | undefined {
    const folders = manifests
      .filter(path => readJson(changes, path).backstage?.role === role)
      .map(path => posix.dirname(path));
    if (folders.includes(usual)) return usual;
    if (folders.length < 2) return folders[0];
    throw new InputError(
      `This app has several ${role} packages (${folders.join(
        ', ',
      )}). Install Faultline by hand, as docs/install.md shows.`,
    );
  }
  const backend = folderOf('backend', 'packages/backend');
  if (!backend || changes.read('app-config.yaml') === undefined)
    throw new InputError(
      `${changes.root} is not the root of a Backstage app, which has an app-config.yaml and a backend among its workspaces. Go there, or make one with "npx @backstage/create-app".`,
    );
  if (
    !/^yarn@([4-9]|\d\d)/.test(packageManager ?? '') &&
    !/yarn-[4-9]/.test(changes.read('.yarnrc.yml') ?? '')
  )
    throw new InputError(
      'This app does not use Yarn 4, which Faultline needs. Run "yarn set version stable".',
    );
  return {
    backend,
    frontend: folderOf('frontend', 'packages/app'),
    manifests: ['package.json', ...manifests],
    isTooOld: isTooOld(changes, backend),
  };
}
