import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { RemoverOrder, removerProgram } from './removerProgram';

export interface Remover {
  /** For when the toxic is known to be gone. */
  dismiss(): void;
}

/** Starts a process that outlives this one to delete a toxic. Resolves once it stands ready. */
export async function startRemover(
  order: RemoverOrder,
  signal: AbortSignal,
): Promise<Remover> {
  // The last argument names it in a list of processes.
  const child = spawn(
    process.execPath,
    ['-e', `(${removerProgram})()`, 'faultline-toxic-remover'],
    {
      // In a session of its own, which a signal to our process group does not reach.
      detached: true,
      // The pipe to it closes however we end.
      stdio: ['pipe', 'pipe', 'ignore'],
      // Our other variables may hold secrets, or options that open a debugger's port.
      env: { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS },
    },
  );
  const dismiss = (): void => void child.kill('SIGKILL');
  try {
    const ended = once(child, 'exit').then(([code, killedBy]) => {
      throw new Error(`It ended with ${code ?? killedBy}`);
    });
    child.stdin.on('error', () => {}).write(`${JSON.stringify(order)}\n`);
    await Promise.race([ended, once(child.stdout, 'data', { signal })]);
  } catch (error) {
    dismiss();
    throw new Error(
      `The toxic was not added, because the process that would remove it did not start (${
        (error as Error).message
      }). Let the backend start one more Node process for each drill.`,
    );
  }
  child.stdout.destroy();
  (child.stdin as Socket).unref();
  child.unref();
  return { dismiss };
}
