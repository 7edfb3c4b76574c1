import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chown, copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, waitFor } from '@faultline/test-support';
import createKnex from 'knex';
import { stringify } from 'yaml';
import { Program } from './Program';

export const DATABASE_PROXY = 'gitea_database';
export const REPOSITORY = 'demo/notes';

export interface Forge {
  /** Traefik's front door, which users call. */
  url: string;
  /** Traefik's own port, with `/metrics`. */
  traefikAdminPort: number;
  giteaUrl: string;
  databaseUrl: string;
  toxiproxyUrl: string;
  /** Of the repository's owner. */
  password: string;
  stop(): Promise<void>;
}

const local = (port: number): string => `127.0.0.1:${port}`;

async function query(server: string, statement: string): Promise<void> {
  const knex = createKnex({ client: 'pg', connection: server });
  await knex.raw(statement).finally(() => knex.destroy());
}

async function post(url: string, body: object, headers = {}): Promise<void> {
  const reply = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
}

function giteaSettings(port: number, database: URL): string {
  return `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = postgres
HOST = ${database.host}
NAME = ${database.pathname.slice(1)}
USER = ${database.username}
PASSWD = ${database.password}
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

function traefikSettings(port: number, adminPort: number): object {
  return {
    global: { checkNewVersion: false, sendAnonymousUsage: false },
    entryPoints: {
      web: { address: local(port) },
      traefik: { address: local(adminPort) },
    },
    providers: { file: { filename: 'routes.yaml' } },
    metrics: { prometheus: {} },
  };
}

function traefikRoutes(giteaUrl: string): object {
  return {
    http: {
      routers: {
        gitea: {
          entryPoints: ['web'],
          rule: 'PathPrefix(`/`)',
          service: 'gitea',
        },
      },
      services: { gitea: { loadBalancer: { servers: [{ url: giteaUrl }] } } },
    },
  };
}

/** Runs Traefik → Gitea → Toxiproxy → a new database of this PostgreSQL server, with one public repository. */
export async function startGitea(postgres: string): Promise<Forge> {
  const folder = await mkdtemp(join(tmpdir(), 'faultline-gitea-'));
  const name = `gitea_${randomBytes(3).toString('hex')}`;
  const programs: Program[] = [];
  // Gitea refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  const where = { cwd: folder, env: { PATH: process.env.PATH!, HOME: folder } };

  async function run(command: string[], port: number, as = {}): Promise<void> {
    programs.push(await Program.start({ command, ...where, ...as }, port));
  }

  async function stop(): Promise<void> {
    await Promise.all(programs.map(program => program.stop()));
    await query(postgres, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    await rm(folder, { recursive: true, force: true });
  }

  try {
    const [front, admin, web, api, proxied] = [
      await freePort(),
      await freePort(),
      await freePort(),
      await freePort(),
      await freePort(),
    ];
    const [url, giteaUrl, toxiproxyUrl] = [front, web, api].map(
      port => `http://${local(port)}`,
    );
    const database = new URL(`/${name}`, postgres);
    const upstream = database.host;
    database.host = local(proxied);
    await query(postgres, `CREATE DATABASE ${name}`);
    await run(
      ['toxiproxy-server', '-host', '127.0.0.1', '-port', String(api)],
      api,
    );
    await post(`${toxiproxyUrl}/proxies`, {
      name: DATABASE_PROXY,
      listen: database.host,
      upstream,
    });

    // A copy, since the installed one may lie in a home that its user cannot enter.
    const gitea = join(folder, 'gitea');
    const installed = execFileSync('which', ['gitea'], where);
    await copyFile(String(installed).trim(), gitea);
    const settings = join(folder, 'app.ini');
    await writeFile(settings, giteaSettings(web, database));
    if (user.uid)
      for (const path of [folder, settings])
        await chown(path, user.uid, user.gid);
    const flags = ['--config', settings, '--work-path', folder];
    await run([gitea, 'web', ...flags], web, user);

    const [owner, repository] = REPOSITORY.split('/');
    const password = randomBytes(12).toString('hex');
    execFileSync(
      gitea,
      [
        ...['admin', 'user', 'create', ...flags, '--username', owner],
        ...['--password', password, '--email', `${owner}@example.com`],
        '--must-change-password=false',
      ],
      { ...where, ...user },
    );
    await post(
      `${giteaUrl}/api/v1/user/repos`,
      { name: repository, auto_init: true },
      { authorization: `Basic ${btoa(`${owner}:${password}`)}` },
    );

    const write = (file: string, content: object) =>
      writeFile(join(folder, file), stringify(content));
    await write('traefik.yaml', traefikSettings(front, admin));
    await write('routes.yaml', traefikRoutes(giteaUrl));
    await run(['traefik', '--configFile=traefik.yaml'], admin);
    await waitFor("Traefik's route", async () => (await fetch(url)).ok);
    return {
      url,
      traefikAdminPort: admin,
      giteaUrl,
      databaseUrl: `tcp://${upstream}`,
      toxiproxyUrl,
      password,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
