import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ROOT } from './startBackend';

/** Serves the pages from source, and swaps in each module that is edited. Its output is the terminal's. */
export function startDevServer(configFiles: string[]): {
  exited: Promise<void>;
  stop(): Promise<void>;
} {
  const child = spawn(
    'backstage-cli',
    ['package', 'start', ...configFiles.flatMap(file => ['--config', file])],
    {
      cwd: join(ROOT, 'packages/app'),
      stdio: ['ignore', 'inherit', 'inherit'],
      env: { ...process.env, NODE_ENV: 'development', BROWSER: 'none' },
    },
  );
  const exited = once(child, 'exit').then(() => {});
  return {
    exited,
    async stop() {
      child.kill();
      await exited;
    },
  };
}
