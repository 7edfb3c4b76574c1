import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LAB_FILES, STATE_DIR } from './labSettings';

/** Runs one of the scripts in cluster/, which print their own progress and errors. */
export async function runScript(
  script: string,
  ...args: string[]
): Promise<void> {
  const child = spawn(
    'bash',
    [join(__dirname, 'cluster', script), STATE_DIR, ...args],
    {
      stdio: ['ignore', 'inherit', 'inherit'],
      env: process.env,
    },
  );
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`${script} failed.`);
}

export async function runProgram(
  program: string,
  args: string[],
  input?: string,
): Promise<string> {
  const running = promisify(execFile)(program, args, {
    env: process.env,
    maxBuffer: 64 * 1024 * 1024,
    timeout: 600_000,
  });
  // A program that ends without reading its input reports the reason itself.
  running.child.stdin!.on('error', () => {}).end(input);
  return (await running).stdout;
}

/** kubectl as the lab's administrator. */
export function kubectl(...args: string[]): Promise<string> {
  return runProgram(LAB_FILES.kubectl, args);
}

export function asList(manifests: object[]): string {
  return JSON.stringify({ apiVersion: 'v1', kind: 'List', items: manifests });
}

/** Creates or updates objects as the lab's administrator. */
export async function applyManifests(
  manifests: object[],
  namespace?: string,
): Promise<void> {
  const where = namespace ? ['--namespace', namespace] : [];
  await runProgram(
    LAB_FILES.kubectl,
    ['apply', '--server-side', '--force-conflicts', ...where, '-f', '-'],
    asList(manifests),
  );
}

/** Runs a command of the lab, and reports its failure without a stack. */
export function runCommand(command: () => Promise<void>): void {
  command().catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
