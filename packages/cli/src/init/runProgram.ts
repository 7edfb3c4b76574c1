import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { InputError } from '@backstage/errors';
import { Terminal } from '../Terminal';

interface Options {
  cwd: string;
  /** In place of the terminal's. */
  env?: Terminal['streams']['env'];
  input?: string;
  /** Shows its output as it comes. */
  isLong?: boolean;
  signal?: AbortSignal;
}

/** Runs a program without a shell, and gives its output. */
export async function runProgram(
  terminal: Terminal,
  [program, ...args]: string[],
  { cwd, env = terminal.streams.env, input, isLong, signal }: Options,
): Promise<string> {
  const child = spawn(program, args, { cwd, env });
  const stop = () => child.kill();
  signal?.addEventListener('abort', stop);
  const said = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', text => {
      if (isLong) terminal.streams.err(text);
      else said[name] += text;
    });
  child.stdin.on('error', () => {}).end(input);
  const [status] = await once(child, 'close')
    .catch(({ code }) => {
      throw new InputError(
        `${program} cannot be run (${code}). Install it, and put it on the PATH.`,
      );
    })
    .finally(() => signal?.removeEventListener('abort', stop));
  if (status === 0 && !signal?.aborted) return said.stdout;
  const how = signal?.aborted ? 'was interrupted' : 'failed';
  const cause = said.stderr.trim().replace(/\.$/, '');
  throw new Error(`${program} ${args[0]} ${how}${cause && `: ${cause}`}.`);
}
