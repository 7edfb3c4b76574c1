import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import createKnex from 'knex';
import { merge } from 'lodash';
import { startSandbox } from '../support/sandbox';
import { createApp, System } from './createApp';
import { follow } from './follow';
import { Shell } from './Shell';
import { step } from './step';
import { inChromium, runDrill, seeRanking } from './visits';
import { BackendRun, withBackend } from './withBackend';

/** Shorter than the defaults. */
const DRILLS = {
  baseline: { seconds: 15 },
  recovery: { maxSeconds: 60, holdSeconds: 3 },
};

async function drill(shell: Shell, run: BackendRun, prefix: string) {
  const sandbox = await startSandbox();
  const { url, token } = sandbox.environmentConfig;
  const chaos = { environments: { sandbox: { url } }, drills: DRILLS };
  try {
    return await withBackend(
      shell,
      merge({ config: { chaos }, env: { SANDBOX_TOKEN: token } }, run),
      portal => inChromium(portal, prefix, runDrill),
    );
  } finally {
    await sandbox.stop();
  }
}

/** Does what the Dockerfile's COPY lines and its steps with Yarn and tar do, with no Docker. */
async function installImage(shell: Shell, app: string, image: string) {
  rmSync(image, { recursive: true, force: true });
  mkdirSync(image);
  const lines = readFileSync(join(app, 'packages/backend/Dockerfile'), 'utf8');
  for (const line of lines.split('\n')) {
    const [, sources, target] = line.match(/^COPY \S+ (.+) (\S+)$/) ?? [];
    const [, command] =
      line.match(/^RUN (tar .*)/) ??
      line.match(/^ +(yarn workspaces.*?) &&/) ??
      [];
    if (sources)
      await shell.run(`cp -r ${sources} "$IMAGE/${target}"`, app, {
        IMAGE: image,
      });
    if (command) await shell.run(command, image, { NODE_ENV: 'production' });
  }
}

async function query(sql: string, database = 'postgres'): Promise<any[]> {
  const { env } = process;
  const connection = {
    host: env.POSTGRES_HOST,
    port: Number(env.POSTGRES_PORT),
    user: env.POSTGRES_USER,
    password: env.POSTGRES_PASSWORD,
    database,
  };
  const knex = createKnex({ client: 'pg', connection });
  return (await knex.raw(sql).finally(() => knex.destroy())).rows;
}

/** A new app with Faultline, and the example shop's configuration beside its own. */
async function createPortal(
  system: System,
  shell: Shell,
  app: string,
): Promise<void> {
  await createApp(system, shell, app);
  await step('Run "faultline init --yes"', () =>
    shell.run('faultline init --yes', app),
  );
  await step('Run it again, which changes nothing', () =>
    shell.run("faultline init | grep 'is up to date'", app),
  );
  await follow('Without a cluster', shell, app);
  await step('Check its types', () => shell.run('yarn tsc', app));
}

export async function tryByHand(shell: Shell, work: string): Promise<void> {
  const app = join(work, 'by-hand');
  await createApp('new', shell, app);
  for (const heading of ['Add the packages', 'Add the backend'])
    await step(`Follow "${heading}"`, () => follow(heading, shell, app));
  await step('Check its types', () => shell.run('yarn tsc', app));
}

export async function tryNewSystem(shell: Shell, work: string): Promise<void> {
  const [app, image] = [join(work, 'new'), join(work, 'image')];
  await createPortal('new', shell, app);
  await step('Build the production bundle', () =>
    shell.run('yarn build:backend', app),
  );
  await step('Install it as its Dockerfile does', () =>
    installImage(shell, app, image),
  );
  await step('Run a drill on PostgreSQL', async () => {
    const database = `faultline_install_${randomBytes(4).toString('hex')}`;
    await query(`create database ${database}`);
    try {
      const summary = await drill(
        shell,
        {
          command: 'exec node packages/backend',
          folder: image,
          configFiles: ['', '.production', '.chaos'].map(
            part => `app-config${part}.yaml`,
          ),
          config: {
            backend: {
              database: {
                pluginDivisionMode: 'schema',
                connection: { database },
              },
            },
          },
          env: { NODE_ENV: 'production' },
        },
        app,
      );
      const stored = await query('select id from chaos.drills', database);
      assert.equal(stored.length, 1);
      return summary;
    } finally {
      await query(`drop database ${database} with (force)`);
    }
  });
}

export async function tryLegacySystem(
  shell: Shell,
  work: string,
): Promise<void> {
  const app = join(work, 'legacy');
  const run = (...configFiles: string[]): BackendRun => ({
    command: 'yarn workspace backend start',
    folder: app,
    configFiles: ['app-config.yaml', ...configFiles],
  });
  await createPortal('legacy', shell, app);
  await step('Build its pages', () =>
    shell.run('yarn workspace app build', app),
  );
  await step('Start it with no chaos configuration', () =>
    withBackend(shell, run(), url =>
      inChromium(url, `${app}-unconfigured`, seeRanking),
    ),
  );
  await step('Run a drill on SQLite', () =>
    drill(shell, run('app-config.chaos.yaml'), app),
  );
}
