import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './startBackend';

const SOURCES = [
  'packages/app/src',
  'packages/app/public',
  'plugins/chaos/src',
  'plugins/chaos-common/src',
];
const STAMP = join(ROOT, 'packages/app/dist/.sources');

async function sourcesChecksum(): Promise<string> {
  const hash = createHash('sha256').update(
    await readFile(join(ROOT, 'yarn.lock')),
  );
  for (const folder of SOURCES) {
    const entries = await readdir(join(ROOT, folder), {
      recursive: true,
      withFileTypes: true,
    });
    const files = entries
      .filter(entry => entry.isFile() && !entry.name.includes('.test.'))
      .map(entry => join(entry.parentPath, entry.name));
    for (const file of files.sort())
      hash.update(file).update(await readFile(file));
  }
  return hash.digest('hex');
}

/** Builds the portal's pages, unless their sources are unchanged since the last build. */
export async function buildApp(signal: AbortSignal): Promise<void> {
  const checksum = await sourcesChecksum();
  if (checksum === (await readFile(STAMP, 'utf8').catch(() => undefined)))
    return;
  console.error('Building the pages (about a minute) ...');
  await promisify(execFile)('backstage-cli', ['package', 'build'], {
    cwd: join(ROOT, 'packages/app'),
    // Under Jest's NODE_ENV, the bundler finds no list of browsers.
    env: { ...process.env, NODE_ENV: undefined } as object as NodeJS.ProcessEnv,
    signal,
    maxBuffer: 64 * 1024 ** 2,
  }).catch(error => {
    throw new Error(`The pages did not build.\n${error.stdout}${error.stderr}`);
  });
  await writeFile(STAMP, checksum);
}
