import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chown, copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, waitFor } from '@faultline/test-support';
import { Program } from './Program';

export const GITEA_OWNER = 'demo';

function settingsOf(port: number, database: string): string {
  return `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
${database}
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[metrics]
ENABLED = true
[log]
LEVEL = Warn
`;
}

/** The `gitea` on the PATH, on loopback, with one user. */
export class Gitea {
  readonly password = randomBytes(12).toString('hex');
  private program?: Program;

  private constructor(readonly url: string, private readonly folder: string) {}

  /** `database` is that section of its settings. */
  static async start(database = 'DB_TYPE = sqlite3'): Promise<Gitea> {
    const port = await freePort();
    const folder = await mkdtemp(join(tmpdir(), 'faultline-gitea-'));
    const gitea = new Gitea(`http://127.0.0.1:${port}`, folder);
    await gitea.launch(port, database).catch(async error => {
      await gitea.stop();
      throw error;
    });
    return gitea;
  }

  async stop(): Promise<void> {
    await this.program?.stop();
    await rm(this.folder, { recursive: true, force: true });
  }

  /** A GET below /api/v1 as its user or, with a body, a POST. */
  async call(path: string, body?: object, method = 'POST'): Promise<any> {
    const reply = await fetch(`${this.url}/api/v1${path}`, {
      method: body ? method : 'GET',
      headers: {
        authorization: `Basic ${btoa(`${GITEA_OWNER}:${this.password}`)}`,
        'content-type': 'application/json',
      },
      body: body && JSON.stringify(body),
    });
    const text = Buffer.from(await reply.arrayBuffer()).toString();
    if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${text}`);
    return text && reply.headers.get('content-type')?.includes('json')
      ? JSON.parse(text)
      : text;
  }

  /** With only the rights that docs/fixes.md asks for. */
  async createToken(): Promise<string> {
    const { sha1 } = await this.call(`/users/${GITEA_OWNER}/tokens`, {
      name: randomBytes(4).toString('hex'),
      scopes: ['write:repository', 'write:issue'],
    });
    return sha1;
  }

  /** Gives its path in the API. */
  async createRepository(name: string, isPrivate = false): Promise<string> {
    await this.call('/user/repos', {
      name,
      auto_init: true,
      private: isPrivate,
      default_branch: 'main',
    });
    return `/repos/${GITEA_OWNER}/${name}`;
  }

  /** Writes files in one commit on `main`. */
  async commit(
    repository: string,
    files: Record<string, string>,
  ): Promise<void> {
    const { tree } = await this.call(
      `${repository}/git/trees/main?recursive=true`,
    );
    await this.call(`${repository}/contents`, {
      files: Object.entries(files).map(([path, text]) => {
        const { sha } =
          tree.find((each: { path: string }) => each.path === path) ?? {};
        const content = Buffer.from(text).toString('base64');
        return { operation: sha ? 'update' : 'create', path, sha, content };
      }),
    });
  }

  /** Gitea refuses until it has checked for conflicts. */
  async merge(repository: string, number: number): Promise<void> {
    await waitFor('the merge', async () => {
      await this.call(`${repository}/pulls/${number}/merge`, { Do: 'squash' });
      return true;
    });
  }

  private async launch(port: number, database: string): Promise<void> {
    const { folder } = this;
    // Gitea refuses to run as root.
    const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
    const env = { PATH: process.env.PATH!, HOME: folder };
    const where = { cwd: folder, env, ...user };
    // A copy, since the installed one may lie in a home that its user cannot enter.
    const gitea = join(folder, 'gitea');
    const installed = execFileSync('which', ['gitea'], { env });
    await copyFile(String(installed).trim(), gitea);
    const settings = join(folder, 'app.ini');
    await writeFile(settings, settingsOf(port, database));
    if (user.uid)
      for (const path of [folder, settings])
        await chown(path, user.uid, user.gid);
    const flags = ['--config', settings, '--work-path', folder];
    const command = [gitea, 'web', ...flags];
    this.program = await Program.start({ command, ...where }, port);
    execFileSync(
      gitea,
      [
        ...['admin', 'user', 'create', ...flags, '--username', GITEA_OWNER],
        ...['--password', this.password, '--must-change-password=false'],
        ...['--email', `${GITEA_OWNER}@example.com`],
      ],
      where,
    );
  }
}
