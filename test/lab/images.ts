import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repoPath } from '@faultline/test-support';
import { runProgram, runScript } from './programs';

const TOOLBOX = repoPath('plugins/chaos-backend-module-kubernetes/toolbox');

export interface Image {
  /** The image becomes `lab.invalid/NAME:1`. */
  name: string;
  /** 65532 by default. */
  user?: number;
  command: string[];
  /** Programs of the lab or the host, which come with their libraries. */
  programs: string[];
  /** Writes further files under the image's root. */
  addFiles?(root: string): Promise<unknown>;
}

export async function importImage({
  name,
  user,
  command,
  programs,
  addFiles,
}: Image): Promise<void> {
  const root = await mkdtemp(join(tmpdir(), 'faultline-image-'));
  try {
    await addFiles?.(root);
    await runScript(
      'import-image.sh',
      user ? `${name}@${user}` : name,
      JSON.stringify(command),
      root,
      ...programs,
    );
  } finally {
    await rm(root, { recursive: true });
  }
}

/** The same programs and bundles as the toolbox's Dockerfile, but for k6, which only one test adds. */
export async function importToolbox(
  name = 'toolbox',
  ...more: string[]
): Promise<void> {
  const list = await readFile(join(TOOLBOX, 'system-programs.txt'), 'utf8');
  await importImage({
    name,
    command: ['node', '--version'],
    programs: ['node', ...(list.match(/^[^#\s]+/gm) ?? []), ...more],
    addFiles: root =>
      runProgram(process.execPath, [
        join(TOOLBOX, 'bundle.mts'),
        join(root, 'opt/faultline'),
      ]),
  });
}
