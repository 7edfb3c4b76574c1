// Fills ../release/dist. That folder is no workspace, so that npm can pack it from a fresh clone.
const fs = require('node:fs');
const { join, resolve } = require('node:path');
// eslint-disable-next-line @backstage/no-undeclared-imports
const { buildSync } = require('esbuild');

const root = resolve(__dirname, '../../..');
const dist = join(__dirname, '../release/dist');

fs.rmSync(dist, { recursive: true, force: true });
buildSync({
  stdin: {
    contents: `const { main } = require('../src');
      if (require('node:worker_threads').isMainThread) main();`,
    resolveDir: __dirname,
  },
  absWorkingDir: root,
  outfile: join(dist, 'faultline.cjs'),
  banner: { js: '#!/usr/bin/env node' },
  bundle: true,
  platform: 'node',
  target: 'node22',
  logLevel: 'error',
});
fs.copyFileSync(join(root, 'LICENSE'), join(dist, 'LICENSE'));

// The sampler finds its model by its package's name.
const workload = join(dist, 'node_modules/@faultline/workload');
fs.cpSync(join(root, 'packages/workload/model'), join(workload, 'model'), {
  recursive: true,
});
fs.writeFileSync(join(workload, 'package.json'), '{}\n');
