import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, openSync, readFileSync } from 'node:fs';
import { repoPath } from '@faultline/test-support';

/** No token or kubeconfig of the caller's reaches an app. */
const INHERITED =
  /^(HOME|TMPDIR|LANG|POSTGRES_\w+|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|YARN_\w+|npm_config_registry|(https?|no)_proxy)$/i;

/** Runs commands as somebody outside the checkout would, into one log. */
export class Shell {
  private readonly env: NodeJS.ProcessEnv;
  private readonly log: number;

  constructor(private readonly logFile: string) {
    this.log = openSync(logFile, 'a');
    this.env = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(([name]) => INHERITED.test(name)),
      ),
      PATH: process.env
        .PATH!.split(':')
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

  start(script: string, cwd: string, env: object = {}): ChildProcess {
    appendFileSync(this.log, `\n${cwd}$ ${script}\n`);
    // In a group of its own, so that all that it starts can be ended with it.
    const child = spawn('bash', ['-euc', script], {
      cwd,
      env: { ...this.env, ...env },
      stdio: ['ignore', this.log, this.log],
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

  failure(message: string): Error {
    const tail = readFileSync(this.logFile, 'utf8').slice(-3000);
    return new Error(`${message}\n\n${this.logFile} ends with:\n${tail}`);
  }
}
