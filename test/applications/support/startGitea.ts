import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, waitFor } from '@faultline/test-support';
import createKnex from 'knex';
import { stringify } from 'yaml';
import { Gitea, GITEA_OWNER } from './Gitea';
import { Program } from './Program';

export const DATABASE_PROXY = 'gitea_database';
export const REPOSITORY = `${GITEA_OWNER}/notes`;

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

async function post(url: string, body: object): Promise<void> {
  const reply = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
}

function postgresSettings(database: URL): string {
  return `DB_TYPE = postgres
HOST = ${database.host}
NAME = ${database.pathname.slice(1)}
USER = ${database.username}
PASSWD = ${database.password}`;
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
  const programs: { stop(): Promise<void> }[] = [];
  const where = { cwd: folder, env: { PATH: process.env.PATH!, HOME: folder } };

  async function run(command: string[], port: number): Promise<void> {
    programs.push(await Program.start({ command, ...where }, port));
  }

  async function stop(): Promise<void> {
    await Promise.all(programs.map(program => program.stop()));
    await query(postgres, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    await rm(folder, { recursive: true, force: true });
  }

  try {
    const [front, admin, api, proxied] = [
      await freePort(),
      await freePort(),
      await freePort(),
      await freePort(),
    ];
    const [url, toxiproxyUrl] = [front, api].map(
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

    const gitea = await Gitea.start(postgresSettings(database));
    programs.push(gitea);
    await gitea.createRepository(REPOSITORY.split('/')[1]);
    const { url: giteaUrl, password } = gitea;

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
