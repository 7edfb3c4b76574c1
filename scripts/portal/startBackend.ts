import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { merge } from 'lodash';

export const ROOT = resolve(__dirname, '../..');

export interface BackendOptions {
  port: number;
  /** For the database and the generated configuration. */
  stateDir: string;
  /** Files that override `app-config.yaml`, in order. */
  configFiles?: string[];
  /** Overrides those files. */
  config?: object;
  /** An open file for the backend's output. */
  log: number;
  logLevel?: string;
}

export interface RunningBackend {
  url: string;
  /** Every configuration file that it reads, in order. */
  configFiles: string[];
  /** Resolves once it serves, and rejects if it exits first. */
  ready: Promise<void>;
  exited: Promise<void>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

async function isReady(url: string): Promise<boolean> {
  const reply = await fetch(`${url}/.backstage/health/v1/readiness`, {
    signal: AbortSignal.timeout(5000),
  }).catch(() => undefined);
  return reply?.ok ?? false;
}

/** Runs the host portal's backend from source, as a child process. */
export async function startBackend({
  port,
  stateDir,
  configFiles = [],
  config,
  log,
  logLevel = 'info',
}: BackendOptions): Promise<RunningBackend> {
  const url = `http://localhost:${port}`;
  const generated = join(stateDir, `app-config.${port}.json`);
  const own = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: { port },
      database: { connection: { directory: join(stateDir, 'data') } },
    },
  };
  await mkdir(stateDir, { recursive: true });
  await writeFile(generated, JSON.stringify(merge(own, config)), {
    mode: 0o600,
  });

  const files = [join(ROOT, 'app-config.yaml'), ...configFiles, generated];
  const child = spawn(
    process.execPath,
    [
      '--require',
      '@backstage/cli/config/nodeTransform.cjs',
      'packages/backend/src/index.ts',
      ...files.flatMap(file => ['--config', file]),
    ],
    {
      cwd: ROOT,
      stdio: ['ignore', log, log],
      env: {
        ...process.env,
        NODE_ENV: 'development',
        NODE_NO_WARNINGS: '1',
        LOG_LEVEL: logLevel,
        NODE_COMPILE_CACHE: join(ROOT, 'node_modules/.cache/node'),
      },
    },
  );
  const exited = once(child, 'exit').then(() => {});
  const waitUntilReady = async (): Promise<void> => {
    while (!(await isReady(url))) {
      if (child.exitCode !== null || child.signalCode !== null)
        throw new Error('The backend ended while it was starting.');
      await sleep(250);
    }
  };
  return {
    url,
    configFiles: files,
    ready: waitUntilReady(),
    exited,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}
