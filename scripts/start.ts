import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { buildApp } from './portal/buildApp';
import { ROOT, startBackend } from './portal/startBackend';
import { startDevServer } from './portal/startDevServer';
import { followVariant } from './sandbox/followVariant';
import { startSandbox } from './sandbox/startSandbox';

const port = Number(process.env.FAULTLINE_PORT ?? 7007);
/** With `--hot`, the pages come from a development server on a port of its own. */
const isHot = process.argv.includes('--hot');
const hotPort = Number(process.env.FAULTLINE_DEV_PORT ?? 3000);
const pagesUrl = `http://localhost:${isHot ? hotPort : port}`;
const HOT_CONFIG = {
  app: { baseUrl: pagesUrl, listen: { host: '127.0.0.1', port: hotPort } },
  backend: {
    cors: {
      origin: [pagesUrl, `http://127.0.0.1:${hotPort}`],
      credentials: true,
    },
  },
};
const stateDir = resolve(
  process.env.FAULTLINE_STATE_DIR ?? join(ROOT, '.faultline'),
);
const logFile = join(stateDir, 'backend.log');

async function requireFreePort(
  wanted: number,
  variable: string,
): Promise<void> {
  try {
    const server = createServer().listen(wanted, '127.0.0.1');
    await once(server, 'listening');
    server.close();
  } catch (error) {
    throw new Error(
      `Port ${wanted} cannot be used (${
        (error as NodeJS.ErrnoException).code
      }). End what listens there, or set ${variable} to another port.`,
    );
  }
}

async function lastErrors(): Promise<string> {
  const lines = (await readFile(logFile, 'utf8')).trim().split('\n');
  const errors = lines.filter(
    line => /error/i.test(line) && !/^\s+at /.test(line),
  );
  return `${errors
    .slice(-3)
    .map(line => line.slice(0, 600))
    .join('\n')}\nThe whole log is in ${logFile}.`;
}

async function serve(
  sandboxConfig: object,
  signal: AbortSignal,
): Promise<void> {
  await mkdir(stateDir, { recursive: true });
  const log = await open(logFile, 'w');
  const configFiles = [
    join(stateDir, 'lab/app-config.yaml'),
    join(ROOT, 'app-config.local.yaml'),
  ].filter(file => existsSync(file));
  const backend = await startBackend({
    port,
    stateDir,
    configFiles,
    log: log.fd,
    config: {
      ...(isHot && HOT_CONFIG),
      chaos: { environments: { sandbox: sandboxConfig } },
    },
  });
  const pages = isHot ? startDevServer(backend.configFiles) : undefined;
  const interrupted = signal.aborted
    ? Promise.resolve()
    : once(signal, 'abort');
  try {
    await Promise.race([backend.ready, interrupted]);
    if (!signal.aborted)
      console.log(
        `Faultline is at ${pagesUrl}/chaos. Ctrl-C stops it. The log is in ${logFile}.`,
      );
    const ended = await Promise.race([
      backend.exited.then(() => 'The backend'),
      ...(pages ? [pages.exited.then(() => 'The development server')] : []),
      interrupted,
    ]);
    if (!signal.aborted) throw new Error(`${ended} ended.`);
  } catch (error) {
    if (!signal.aborted)
      throw new Error(`${(error as Error).message}\n${await lastErrors()}`);
  } finally {
    await Promise.all([backend.stop(), pages?.stop()]);
    await log.close();
  }
}

async function main(): Promise<void> {
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(name, () => interruption.abort());
  const { signal } = interruption;
  try {
    await requireFreePort(port, 'FAULTLINE_PORT');
    await (isHot
      ? requireFreePort(hotPort, 'FAULTLINE_DEV_PORT')
      : buildApp(signal));
    console.error('Starting the example shop and the portal ...');
    const variant = process.env.FAULTLINE_SHOP ?? 'weak';
    const sandbox = await startSandbox({ variant });
    followVariant(sandbox, variant);
    // The sandbox outlives the backend, which may have a fault to remove.
    await serve(sandbox.environmentConfig, signal).finally(() =>
      sandbox.stop(),
    );
  } catch (error) {
    if (signal.aborted) return;
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}

main();
