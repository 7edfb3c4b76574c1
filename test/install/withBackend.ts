import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, waitFor } from '@faultline/test-support';
import { merge } from 'lodash';
import { Shell } from './Shell';

export interface BackendRun {
  /** Takes `--config` flags. */
  command: string;
  folder: string;
  configFiles: string[];
  /** Overrides those files. */
  config?: object;
  env?: object;
}

/** Runs an app's backend on a free port of loopback, for as long as `use` takes. */
export async function withBackend<T>(
  shell: Shell,
  { command, folder, configFiles, config, env }: BackendRun,
  use: (url: string) => Promise<T>,
): Promise<T> {
  const port = await freePort();
  const url = `http://localhost:${port}`;
  const own = {
    app: { baseUrl: url },
    backend: { baseUrl: url, listen: `127.0.0.1:${port}` },
    auth: {
      providers: { guest: { dangerouslyAllowOutsideDevelopment: true } },
    },
  };
  writeFileSync(
    join(folder, 'app-config.test.yaml'),
    JSON.stringify(merge(own, config)),
  );
  const flags = [...configFiles, 'app-config.test.yaml'].map(
    file => `--config "$PWD/${file}"`,
  );
  const backend = shell.start(`${command} ${flags.join(' ')}`, folder, env);
  const exited = once(backend, 'exit');
  const hasEnded = () => backend.exitCode !== null || !!backend.signalCode;
  try {
    await waitFor(
      'the backend',
      async () =>
        hasEnded() || (await fetch(`${url}/.backstage/health/v1/readiness`)).ok,
      { timeoutMs: 600_000, intervalMs: 1000 },
    );
    if (hasEnded()) throw shell.failure('The backend ended while starting.');
    return await use(url);
  } finally {
    if (!hasEnded()) process.kill(-backend.pid!);
    await exited;
  }
}
