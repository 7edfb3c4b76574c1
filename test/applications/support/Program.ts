import { ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { repoPath, waitFor } from '@faultline/test-support';
import { memoize } from 'lodash';

export type Part =
  | 'node'
  | 'python'
  | 'spring'
  | 'grpc'
  | 'collector'
  | 'stores';

/** The folder that holds a part, which is installed on first use. */
export const installed = memoize(async (part: Part): Promise<string> => {
  const { stdout } = await promisify(execFile)(
    repoPath('test/tools/install-application'),
    [part],
    { env: process.env, maxBuffer: 2 ** 24 },
  );
  return stdout.trim();
});

export interface Launch {
  command: string[];
  env?: Record<string, string | number>;
  cwd?: string;
  uid?: number;
  gid?: number;
}

/** A server in a process of its own, which inherits no settings and so reports to nobody. */
export class Program {
  private output = '';
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;

  private constructor({ command: [program, ...args], env, ...rest }: Launch) {
    this.child = spawn(program, args, {
      ...rest,
      env: { PATH: process.env.PATH, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.ended = once(this.child, 'exit').catch(error => this.keep(error));
    this.child.stdout!.on('data', text => this.keep(text));
    this.child.stderr!.on('data', text => this.keep(text));
  }

  /** Resolves when the program takes connections on `port`. No request is sent. */
  static async start(launch: Launch, port: number): Promise<Program> {
    const program = new Program(launch);
    const state = await waitFor(
      `port ${port}`,
      async () => program.hasEnded() || (await takesConnections(port)),
      { timeoutMs: 180_000 },
    ).catch(() => false);
    if (state && !program.hasEnded()) return program;
    await program.stop();
    throw new Error(
      `${launch.command.join(' ')} did not start.\n${program.output}`,
    );
  }

  async stop(): Promise<void> {
    // gunicorn takes its workers with it on this signal, and none of the programs lingers.
    this.child.kill('SIGINT');
    const timer = setTimeout(() => this.child.kill('SIGKILL'), 3000);
    await this.ended;
    clearTimeout(timer);
  }

  private hasEnded(): boolean {
    const { pid, exitCode, signalCode } = this.child;
    return pid === undefined || exitCode !== null || signalCode !== null;
  }

  private keep(text: unknown): void {
    this.output = `${this.output}${text}`.slice(-3000);
  }
}

async function takesConnections(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  socket.destroy();
  return true;
}
