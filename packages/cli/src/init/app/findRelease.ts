import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '@backstage/errors';

/** What `npm run package` writes for an app. */
export interface Release {
  folder: string;
  /** Without the scope. Each has a tarball of that name. */
  packages: string[];
  chart: string;
}

/* eslint-disable no-restricted-syntax -- The command is one bundled file. */
const USUAL_FOLDERS = [
  // An installed command carries it.
  join(__dirname, 'backstage'),
  // A checkout's command runs from node_modules/.cache/faultline.
  join(__dirname, '../../../dist/backstage'),
];

export function findRelease(given?: string): Release {
  const folder = (given ? [resolve(given)] : USUAL_FOLDERS).find(each =>
    existsSync(join(each, 'plugin-chaos-backend.tgz')),
  );
  if (!folder)
    throw new InputError(
      `${
        given ?? 'This command'
      } holds no packed plugins. Run "npm run package" in Faultline's checkout, which writes them to dist/backstage.`,
    );
  const packages = readdirSync(folder)
    .filter(file => file.endsWith('.tgz'))
    .map(file => basename(file, '.tgz'))
    .sort();
  return { folder, packages, chart: join(folder, 'chart') };
}
