import { resolve } from 'node:path';
import { build } from 'esbuild';

// Dozens of these processes share a machine, and none needs a large young generation.
export const NODE_FLAGS = ['--max-semi-space-size=2', '--v8-pool-size=1'];

/** The whole shop as one CommonJS script, small enough for a ConfigMap. */
export async function bundleShop(): Promise<string> {
  const { outputFiles } = await build({
    // eslint-disable-next-line no-restricted-syntax -- this package is never built
    entryPoints: [resolve(__dirname, '../main.ts')],
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node22',
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].text;
}
