import { ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';

// A subshell waits on a pipe from us, which closes however we end, and then kills its process group.
const TETHER = '(read -r _ <&3; kill -s KILL 0) & exec "$@" 3<&-';

/** Starts a command so that neither it nor its children can outlive this process. */
export function spawnTethered(
  command: string[],
  { env, logFile }: { env: Record<string, string>; logFile: string },
): ChildProcess {
  const log = openSync(logFile, 'a');
  const child = spawn('/bin/sh', ['-c', TETHER, 'sh', ...command], {
    // Our other variables may hold secrets.
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', log, log, 'pipe'],
    detached: true,
  });
  closeSync(log);
  child.once('exit', () => child.stdio[3]?.destroy());
  return child;
}
