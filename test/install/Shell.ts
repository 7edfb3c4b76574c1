import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoPath } from '@faultline/test-support';

/** No token or kubeconfig of the caller's reaches an app. */
const INHERITED =
  /^(HOME|TMPDIR|LANG|POSTGRES_\w+|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|YARN_\w+|npm_config_registry|(https?|no)_proxy)$/i;

/** Runs commands as somebody outside the checkout would, into one log. */
export class Shell {
  private readonly env: NodeJS.ProcessEnv;
  private readonly log: number;

  /** Global installs go to `prefix`. */
  constructor(private readonly logFile: string, prefix: string) {
    this.log = openSync(logFile, 'a');
    this.env = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(([name]) => INHERITED.test(name)),
      ),
      npm_config_prefix: prefix,
      PATH: [join(prefix, 'bin'), ...process.env.PATH!.split(':')]
        .filter(folder => folder !== repoPath('node_modules/.bin'))
        .join(':'),
      FAULTLINE: repoPath(),
      YARN_ENABLE_TELEMETRY: 'false',
      YARN_ENABLE_SCRIPTS: 'false',
      YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
      npm_config_audit: 'false',
      npm_config_update_notifier: 'false',
    };
  }

  start(
    script: string,
    cwd: string,
    env: object = {},
    isPiped = false,
  ): ChildProcess {
    appendFileSync(this.log, `\n${cwd}$ ${script}\n`);
    // In a group of its own, so that all that it starts can be ended with it.
    const child = spawn('bash', ['-euc', script], {
      cwd,
      env: { ...this.env, ...env },
      stdio: isPiped
        ? ['pipe', 'pipe', this.log]
        : ['ignore', this.log, this.log],
      detached: true,
    });
    const end = () => process.kill(-child.pid!);
    process.on('exit', end);
    return child.on('exit', () => process.off('exit', end));
  }

  async run(script: string, cwd: string, env?: object): Promise<void> {
    const [status] = await once(this.start(script, cwd, env), 'exit');
    if (status !== 0) throw this.failure(`This failed:\n${script}`);
  }

  /** Runs it in a terminal. `answer` sees what was printed since its last answer, and may give a line to type. */
  async converse(
    script: string,
    cwd: string,
    env: object,
    answer: (printed: string) => string | undefined,
  ): Promise<void> {
    const inTerminal = 'script -qefc "$TYPED" /dev/null';
    const child = this.start(inTerminal, cwd, { ...env, TYPED: script }, true);
    let printed = '';
    child.stdout!.on('data', chunk => {
      appendFileSync(this.log, chunk);
      const line = answer((printed += chunk));
      if (line === undefined) return;
      printed = '';
      child.stdin!.write(`${line}\n`);
    });
    const [status] = await once(child, 'close');
    if (status !== 0) throw this.failure(`This failed:\n${script}`);
  }

  failure(message: string): Error {
    const tail = readFileSync(this.logFile, 'utf8').slice(-3000);
    return new Error(`${message}\n\n${this.logFile} ends with:\n${tail}`);
  }
}
