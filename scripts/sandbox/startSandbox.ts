import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { resolve } from 'node:path';
import type { SandboxAddresses, ShopSandboxOptions } from './ShopSandbox';

export interface RunningSandbox extends SandboxAddresses {
  /** Of the supervisor. */
  pid: number;
  /** Resolves when the supervisor has exited, for whatever reason. */
  exited: Promise<void>;
  /** Restarts the services that differ, one set of replicas beside the other. Addresses stay. */
  switchVariant(variant: string): Promise<void>;
  /** Resolves when no process is left. */
  stop(): Promise<void>;
}

/** Runs the shop under a supervisor process, which ends when this one does. Resolves when all is ready. */
export async function startSandbox(
  options: ShopSandboxOptions = {},
): Promise<RunningSandbox> {
  const child = fork(resolve(__dirname, 'child.ts'), {
    execArgv: [
      '--require',
      require.resolve('@backstage/cli/config/nodeTransform.cjs'),
    ],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // Ctrl-C is for the parent, which may still have faults to remove.
    detached: true,
  });
  const exited = once(child, 'exit').then(() => {});
  // Backstage's TypeScript loader sends messages of its own.
  const inbox = new EventEmitter();
  child.on('message', (message: { type: string }) =>
    inbox.emit(message.type, message),
  );
  let lastRequest: Promise<unknown> = Promise.resolve();

  async function exchange(message: ShopSandboxOptions) {
    if (child.connected) child.send(message);
    const [{ result, error }] = await Promise.race([
      once(inbox, 'reply'),
      exited.then(() => [{ error: 'The sandbox has exited.' }]),
    ]);
    if (error) throw new Error(error);
    return result;
  }

  async function stop() {
    child.kill('SIGTERM');
    await exited;
  }

  try {
    return {
      ...(await exchange(options)),
      pid: child.pid,
      exited,
      stop,
      switchVariant(variant) {
        const request = lastRequest.then(() => exchange({ variant }));
        lastRequest = request.catch(() => {});
        return request;
      },
    };
  } catch (error) {
    await stop();
    throw new Error(`The sandbox did not start: ${(error as Error).message}`);
  }
}
