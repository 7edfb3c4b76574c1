import { ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

/** For the script's teardown. */
const STOP_GRACE_MS = 3000;
const MISSING = 'k6 is not on the PATH of the machine or image that sends the load. Install it there.';
/** No usage report, no download of extensions, and no control port. */
const QUIET = { K6_NO_USAGE_REPORT: 'true', K6_AUTO_EXTENSION_RESOLUTION: 'false', K6_BINARY_PROVISIONING: 'false' };
const FLAGS = ['--quiet', '--address=', '--log-format=json', '--no-thresholds', '--out=json=-'];

export async function checkK6(signal: AbortSignal): Promise<void> {
  const env = { PATH: process.env.PATH, ...QUIET };
  await promisify(execFile)('k6', ['version'], { env, signal }).catch(() => {
    throw new Error(MISSING);
  });
}

/** One run of k6, which sees none of this process's environment. */
export class K6Process {
  /** The last error that it logged. It may hold secrets. */
  lastError?: string;
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;

  constructor(folder: string, file: string, env: Record<string, string>, onLine: (line: string) => void) {
    this.child = spawn('k6', ['run', ...FLAGS, file], {
      cwd: folder,
      env: { ...env, PATH: process.env.PATH, HOME: folder, ...QUIET },
    });
    createInterface({ input: this.child.stdout }).on('line', onLine);
    createInterface({ input: this.child.stderr }).on('line', line => {
      // What the script prints by itself has the source "console".
      if (!line.includes('"level":"error"') || line.includes('"source":"console"')) return;
      const message = /"msg":("(?:[^"\\]|\\.)*")/.exec(line)?.[1];
      if (message) this.lastError = JSON.parse(message).split('\n')[0];
    });
    this.ended = new Promise(resolve => {
      this.child.on('close', () => resolve());
      this.child.on('error', () => {
        this.lastError = MISSING;
        resolve();
      });
    });
  }

  async stop(): Promise<void> {
    this.child.kill('SIGINT');
    const timer = setTimeout(() => this.child.kill('SIGKILL'), STOP_GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }
}
