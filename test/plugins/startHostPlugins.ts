import { freePort, serve } from '@faultline/test-support';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { ROOT } from '../../scripts/portal/startBackend';
import type { Circumstances } from './serve';

export const STATIC_TOKEN = 'a-static-token-of-this-test';
const EACH_SECOND = { frequency: { seconds: 1 }, timeout: { minutes: 1 } };

export interface HostPlugins {
  url: string;
  /** Where the catalog files are served, by name. */
  filesUrl: string;
  change(changes: Partial<Circumstances>): Promise<void>;
  stop(): Promise<void>;
}

/** Faultline beside Backstage's real plugins, with their real tokens and no `servicePrincipals`. */
export async function startHostPlugins(
  files: Record<string, object[]>,
  checks: object,
): Promise<HostPlugins> {
  const server = await serve((request, response) =>
    response.end(
      files[request.url!.slice(1)].map(each => stringify(each)).join('---\n'),
    ),
  );
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const directory = mkdtempSync(join(tmpdir(), 'faultline-hosts-'));
  const data = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: { host: '127.0.0.1', port },
      database: { client: 'better-sqlite3', connection: { directory } },
      reading: { allow: [{ host: new URL(server.url).host }] },
      auth: {
        externalAccess: [
          { type: 'static', options: { token: STATIC_TOKEN, subject: 'ci' } },
        ],
      },
    },
    auth: {
      providers: {
        guest: {
          userEntityRef: 'user:default/ann',
          dangerouslyAllowOutsideDevelopment: true,
        },
      },
    },
    permission: { enabled: true },
    catalog: {
      rules: [
        { allow: ['Component', 'Group', 'Location', 'Template', 'User'] },
      ],
      locations: [{ type: 'url', target: `${server.url}/all.yaml` }],
    },
    search: { collators: { chaos: { schedule: EACH_SECOND } } },
    techInsights: {
      factRetrievers: {
        chaosFactRetriever: {
          cadence: '* * * * * *',
          initialDelay: { seconds: 0 },
        },
      },
      factChecker: { checks },
    },
    chaos: {
      environments: {
        test: { type: 'simulated', signals: { type: 'simulated' } },
      },
      drills: {
        sampleSeconds: 0.25,
        baseline: { seconds: 1 },
        removalSeconds: 0.5,
        recovery: { holdSeconds: 0.5 },
      },
    },
  };

  const config = join(directory, 'app-config.yaml');
  writeFileSync(config, stringify(data));
  const child = fork(require.resolve('./serve'), ['--config', config], {
    cwd: ROOT,
    execArgv: ['--require', '@backstage/cli/config/nodeTransform.cjs'],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    env: {
      ...process.env,
      NODE_ENV: 'development',
      NODE_NO_WARNINGS: '1',
      NODE_COMPILE_CACHE: join(ROOT, 'node_modules/.cache/node'),
    },
  });
  const exited = once(child, 'exit');
  const until = (word: string): Promise<void> =>
    new Promise((resolve, reject) => {
      child.on('message', sent => sent === word && resolve());
      exited.then(() => reject(new Error('The backend has ended.')));
    });
  await until('started');
  return {
    url,
    filesUrl: server.url,
    change(changes) {
      child.send(changes);
      return until('changed');
    },
    async stop() {
      child.disconnect();
      await exited;
      await server.close();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
