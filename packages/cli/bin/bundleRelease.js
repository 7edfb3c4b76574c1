// Fills ../release/dist with the command, which needs no other package.
const fs = require('node:fs');
const { dirname, join, resolve } = require('node:path');
// eslint-disable-next-line @backstage/no-undeclared-imports
const { buildSync } = require('esbuild');

const root = resolve(__dirname, '../../..');
const dist = join(__dirname, '../release/dist');

// It is 19 MB, which only `init` should wait for.
const client = '@kubernetes/client-node';

const options = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'error',
};

fs.rmSync(dist, { recursive: true, force: true });
buildSync({
  stdin: {
    // Node 20 lacks these parts of ES2024.
    contents: `require('core-js/es/map/group-by');
      require('core-js/es/object/group-by');
      require('core-js/es/promise/with-resolvers');
      const { main } = require('../src');
      if (require('node:worker_threads').isMainThread) main();`,
    resolveDir: __dirname,
  },
  ...options,
  external: [client],
  outfile: join(dist, 'faultline.cjs'),
  banner: { js: '#!/usr/bin/env node' },
});
buildSync({
  ...options,
  entryPoints: [require.resolve(client)],
  outfile: join(dist, 'node_modules', client, 'index.js'),
});
fs.copyFileSync(join(root, 'LICENSE'), join(dist, 'LICENSE'));

// The sampler finds its model by its package's name.
const workload = join(dist, 'node_modules/@faultline/workload');
fs.cpSync(join(root, 'packages/workload/model'), join(workload, 'model'), {
  recursive: true,
});
fs.writeFileSync(join(workload, 'package.json'), '{}\n');

// It loads the model's runtime by name too. Of that package's 145 MB, Node needs three files.
const entry = require.resolve('onnxruntime-web');
const runtime = join(dist, 'node_modules/onnxruntime-web');
buildSync({
  ...options,
  entryPoints: [entry],
  outfile: join(runtime, 'index.js'),
});
for (const type of ['mjs', 'wasm']) {
  const file = `ort-wasm-simd-threaded.${type}`;
  fs.copyFileSync(join(dirname(entry), file), join(runtime, file));
}
