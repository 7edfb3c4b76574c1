import { freePort, repoPath, waitFor } from '@faultline/test-support';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { signIn, untilSourcesTried } from '../../support/signIn';

/** Long enough to build the pages first. */
export const START_TIMEOUT_MS = 480_000;

interface Process {
  pid: number;
  parent: number;
  command: string;
}

function liveProcesses(): Process[] {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], {
    encoding: 'utf8',
  })
    .trim()
    .split('\n')
    .map(line => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...words]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: words.join(' '),
    }));
}

function familyOf(pid: number): Process[] {
  const all = liveProcesses();
  const family = all.filter(candidate => candidate.pid === pid);
  for (const member of family)
    family.push(...all.filter(({ parent }) => parent === member.pid));
  return family;
}

function survivorsOf(family: Process[]): Process[] {
  return liveProcesses().filter(({ pid, command }) =>
    family.some(member => member.pid === pid && member.command === command),
  );
}

/** The real `npm start`, as at a terminal, on a private port and state folder. */
export class NpmStart {
  private pid?: number;

  private constructor(
    private readonly port: number,
    private readonly stateDir: string,
  ) {}

  static async create(): Promise<NpmStart> {
    return new NpmStart(
      await freePort(),
      await mkdtemp(join(tmpdir(), 'faultline-browser-')),
    );
  }

  get url(): string {
    return `http://localhost:${this.port}`;
  }

  /** Resolves when it says that it is ready. After `pressCtrlC` it starts again with the same state. */
  async start(): Promise<void> {
    const { PATH, HOME } = process.env;
    const npm = spawn('npm', ['start'], {
      cwd: repoPath(),
      // Nothing else is passed on: no kubeconfig, no key, and not the test runner's NODE_ENV.
      env: {
        PATH,
        HOME,
        FAULTLINE_PORT: String(this.port),
        FAULTLINE_STATE_DIR: this.stateDir,
        npm_config_update_notifier: 'false',
      } as object as NodeJS.ProcessEnv,
      // Its own process group, as a shell gives a command.
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.pid = npm.pid;
    await new Promise<void>((resolve, reject) => {
      let output = '';
      const read = (text: string): void => {
        output += text;
        if (output.includes(`Faultline is at ${this.url}`)) resolve();
      };
      npm.stdout.setEncoding('utf8').on('data', read);
      npm.stderr.setEncoding('utf8').on('data', read);
      npm.on('error', reject);
      npm.on('close', () => reject(new Error(`npm start ended:\n${output}`)));
    });
    await untilSourcesTried(this.url, await signIn(this.url));
  }

  /** Gives the commands that were running, and those that stayed, which are then killed. */
  async pressCtrlC(): Promise<{ ran: string[]; left: string[] }> {
    const { pid } = this;
    this.pid = undefined;
    const family = pid ? familyOf(pid) : [];
    if (family.length > 0) process.kill(-family[0].pid, 'SIGINT');
    const left = await waitFor(
      'every process to end',
      () => survivorsOf(family).length === 0,
      { intervalMs: 300 },
    ).then(
      () => [],
      () => survivorsOf(family),
    );
    for (const survivor of left) process.kill(survivor.pid, 'SIGKILL');
    return {
      ran: family.map(({ command }) => command),
      left: left.map(({ command }) => command),
    };
  }

  async dispose(): Promise<void> {
    await this.pressCtrlC();
    await rm(this.stateDir, { recursive: true, force: true });
  }
}
